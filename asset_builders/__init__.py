"""Scripts that make the shipped assets. Run them from a checkout's root: `python -m asset_builders.NAME`."""
