"""What the director's hunters share in every game: predicting the player, and acting on it."""
