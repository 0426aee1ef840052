"""Game modes, a folder each. docs/architecture.md has the steps to add one.

A folder's `__init__` describes the mode, and loads no kernels. Its `mode.py` plays it.
"""
