"""Learning, for any game that meets the world contract."""
