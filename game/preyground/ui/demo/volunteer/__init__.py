"""Draws each part of a volunteer's turn, for the back row."""
