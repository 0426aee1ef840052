"""Outwit's field in a maze, for Pac-Man and Ms. Pac-Man."""
