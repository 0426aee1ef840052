"""Tests run with bounds checks on, and never touch the user's own cache, settings or scores."""

import os
from pathlib import Path

from hypothesis import settings

# Before numba is imported; subprocesses inherit both.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["PREYGROUND_CACHE"] = str(Path(__file__).resolve().parents[1] / ".kernel_cache")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
