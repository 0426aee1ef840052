"""Outwit's HUD, for a live run and for a replay: the player's side, the opponents' side and a headline."""
