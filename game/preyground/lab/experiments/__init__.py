"""A module for each kind of experiment, with a `Study` that a game declares and `run(study, bench)`."""
