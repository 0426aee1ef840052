"""The compiled half of the player model: its definition, its play and its likelihood."""
