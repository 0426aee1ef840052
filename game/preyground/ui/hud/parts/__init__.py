"""Pieces that the HUD of every mode is built from."""
