"""Rules only: the contract every game meets, and a folder a game."""
