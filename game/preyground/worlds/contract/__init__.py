"""What the rest of the package sees of a game: `Game`, `World` and a plug-in's `View`."""
