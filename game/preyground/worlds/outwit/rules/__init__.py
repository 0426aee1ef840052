"""What tools, traits and pounces do, and the score. A field supplies the hooks in `field.py`."""
