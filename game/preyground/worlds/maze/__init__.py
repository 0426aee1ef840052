"""Mazes as text and as graphs, for the games that are played in one."""
