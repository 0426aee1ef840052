"""Play in real time: a session, and the small preview beside a menu."""
