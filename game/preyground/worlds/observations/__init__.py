"""Observations for reinforcement learning, and stepping many games at once."""
