"""The tactics, tools and traits as data, and the settings of a run."""
