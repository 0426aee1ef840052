"""Headless work: runs, the jobs they are spread over, experiments, sweeps and their reports."""
