"""What is said of a run's events and births. It loads no kernels."""

from typing import Final

from preyground.learning.trait_oll.family import TraitBirth
from preyground.match.modes.result import opponent_name
from preyground.match.modes.status import Callout, CalloutKind
from preyground.worlds.contract.events import Event, EventKind
from preyground.worlds.contract.game import Game
from preyground.worlds.outwit.tables.traits import TRAITS

_COUNTERED: Final = {trait.resists: trait for trait in TRAITS if trait.name}


def evidence(game: Game, birth: TraitBirth) -> str:
    """The result of the child's trial."""
    child = f"{opponent_name(game, birth.parent.seat)}'s child would have caught you"
    if birth.escapes == 1:
        return f"{child} in your last escape."
    return f"{child} in {birth.ended} of your last {birth.escapes} escapes."


def callout_for(game: Game, event: Event) -> Callout | None:
    name = "" if event.opponent is None else opponent_name(game, event.opponent)
    match event.kind:
        case EventKind.FAKE_OUT:
            kind, text = CalloutKind.FAKEOUT, "Fake-out!"
        case EventKind.OPPONENT_EATEN:
            kind, text = CalloutKind.CHAIN, ""
        case EventKind.ESCAPED:
            kind, text = CalloutKind.CLEAR, "Out!"
        case EventKind.CAUGHT_BY_POUNCE:
            kind, text = CalloutKind.CAUGHT, f"{name} pounced"
        case EventKind.CAUGHT if event.detail:
            trait = _COUNTERED[event.detail]
            kind, text = CalloutKind.CAUGHT, f"{name} the {trait.name} {trait.strength}"
        case EventKind.CAUGHT:
            kind, text = CalloutKind.CAUGHT, f"Caught by {name}"
        case EventKind.TIME_RAN_OUT:
            kind, text = CalloutKind.TIME_UP, "Time is up"
        case _:
            return None
    return Callout(kind, text, event.points, event.place, event.opponent)
