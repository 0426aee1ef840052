"""What a participant in a study sees. `flow` leads from each screen to the next."""
