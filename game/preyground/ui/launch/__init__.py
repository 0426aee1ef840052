"""What the commands call to open a window, or to film one."""
