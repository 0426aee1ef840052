"""Ms. Pac-Man on screen."""

from preyground.ui.views.mspacman.view import MsPacManView

VIEW = MsPacManView
