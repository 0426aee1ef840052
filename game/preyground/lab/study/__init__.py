"""A study without its window: the analysis, dry runs by bots, and the number of participants needed."""
