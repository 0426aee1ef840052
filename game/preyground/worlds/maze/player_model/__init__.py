"""The player model in a maze: its features, its priors and the population network."""
