"""The screens around a run of Outwit: the practice before it, its pages of Help, and its results."""
