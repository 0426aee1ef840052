"""Headless work: runs, their summaries and the jobs they are spread over."""
