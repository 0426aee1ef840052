"""What every game is built from: moves, state, seats, random streams and the compiled loop."""
