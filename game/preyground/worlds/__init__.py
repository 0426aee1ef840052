"""The games' rules: folders for the parts that all games share, and a folder for each game."""
