"""Reports: what they hold, and how it becomes CSV, figures and one HTML page."""
