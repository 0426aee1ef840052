"""The screens. The window shows the top one of a stack."""
