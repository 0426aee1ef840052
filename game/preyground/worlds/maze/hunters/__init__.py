"""How hunters predict the player and choose their moves in a maze."""
