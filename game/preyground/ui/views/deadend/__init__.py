"""Dead End on screen."""

from preyground.ui.views.deadend.view import DeadEndView

VIEW = DeadEndView
