"""A world, a player, a team and a learner, advanced a tick at a time."""
