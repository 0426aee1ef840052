"""Preyground: a desktop game whose opponents learn while you play."""

__version__ = "0.1.0"

__all__ = ["__version__"]
