"""A user's own grid of runs: reading its file, planning its jobs and reporting on them."""
