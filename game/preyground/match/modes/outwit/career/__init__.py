"""What lasts from one run of Outwit to the next: a nemesis, feats, and the tools that they unlock."""
