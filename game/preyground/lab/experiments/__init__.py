"""A module for each kind of experiment, with `run(design, context)`.

A game declares the design's values. Their class is named after the module, as in `BaselinesDesign`.
"""
