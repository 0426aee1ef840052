"""Plays a folder's bots against its teams, every pair on the same seeds, and ranks both sides."""
