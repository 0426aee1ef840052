"""Outwit's field in Dead End: an open arena, crossed again and again against the clock."""
