"""Scripts that print the manual's tables. Run them from a checkout's root: `python -m manual_tables.NAME`."""
