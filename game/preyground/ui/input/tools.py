"""The buttons for Outwit's tools. There is a pair of keys for whichever hand is not steering."""

from typing import Final

from preyground.ui.input.actions import PADS, Action, Source
from preyground.ui.input.keyboard import Keyboard

LEFT_HAND: Final = (Action.FIRST_TOOL, Action.SECOND_TOOL)  # a pad's buttons give these too
RIGHT_HAND: Final = (Action.FIRST_TOOL_RIGHT, Action.SECOND_TOOL_RIGHT)
PAD_LABELS: Final = ("A", "X")


def tool_slot(action: Action, source: Source) -> int | None:
    """Which tool a press asks for, from 0. On a pad, the button that chooses in menus is the first tool's."""
    if action is Action.CONFIRM and source in PADS:
        return 0
    return next((pair.index(action) for pair in (LEFT_HAND, RIGHT_HAND) if action in pair), None)


def tool_labels(keyboard: Keyboard, steered_with: Source, person: int | None = None) -> tuple[str, ...]:
    """The buttons to show. `person` is which of two is the player: each has one side of the keyboard."""
    if steered_with in PADS:
        return PAD_LABELS
    is_right_handed = steered_with is Source.LETTERS if person is None else person == 0
    return tuple(map(keyboard.label, RIGHT_HAND if is_right_handed else LEFT_HAND))
