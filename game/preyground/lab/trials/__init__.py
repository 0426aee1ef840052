"""The kinds of job that experiments and sweeps are made of. A setup's seed is all their chance."""
