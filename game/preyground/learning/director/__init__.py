"""The director: it models the player, and rehearses the team against the model. See docs/director.md."""
