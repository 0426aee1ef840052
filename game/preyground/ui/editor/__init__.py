"""The parts of the maze editor. Its screens are `ui/screens/editor.py` and `editor_commands.py`."""
