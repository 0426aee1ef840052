"""Stages made from a seed: Outwit's, and those of `--stage generated`."""
