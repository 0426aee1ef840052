"""What every screen is built from: the base class, menus, widgets and small dialogues."""
