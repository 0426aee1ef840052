"""The screens that a talk opens for its volunteer."""
