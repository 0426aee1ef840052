"""Passes the directions and tool buttons of one or two people on to their game."""

from typing import TYPE_CHECKING

from preyground.ui.input.actions import DIRECTIONS, Action, Source
from preyground.ui.input.keyboard import Keyboard
from preyground.ui.input.rival import Seating
from preyground.ui.input.tools import RIGHT_HAND, tool_labels, tool_slot

if TYPE_CHECKING:
    from preyground.ui.playing.session import Session


class Controls:
    def __init__(self, session: "Session", steered_with: Source = Source.ARROWS) -> None:
        self._session, self._seating, self.steered_with = session, Seating(), steered_with

    def tool_keys(self, keyboard: Keyboard) -> tuple[str, ...]:
        """The names of the buttons for the first and the second tool, to suit how the player steers."""
        person = self._session.mode.runner if self._session.rival else None
        return tool_labels(keyboard, self.steered_with, person)

    def take(self, action: Action, is_pressed: bool, source: Source) -> bool:
        """Returns whether the action was a direction or a tool."""
        session, slot = self._session, tool_slot(action, source)
        is_tool = slot is not None and bool(session.tools) and not session.is_paused
        if not (is_tool or action in DIRECTIONS):
            return False
        # The right hand's tool keys are on the arrows' side of the keyboard.
        side = Source.ARROWS if action in RIGHT_HAND else source
        rival = session.rival if self._seating.person_at(side) != session.mode.runner else None
        if slot is not None:
            if is_pressed and not rival:
                session.use_tool(slot)
        elif not is_pressed:
            (rival.keys if rival else session.steering).release(DIRECTIONS.index(action))
        elif rival:
            rival.keys.press(DIRECTIONS.index(action), session.seconds)
        else:
            self.steered_with = source
            session.press(DIRECTIONS.index(action))
        return True

    def release_all(self) -> None:
        self._session.steering.release_all()
        if self._session.rival:
            self._session.rival.release_keys()
