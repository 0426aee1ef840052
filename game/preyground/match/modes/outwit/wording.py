"""What is said of a run's events and births. It loads no kernels."""

from preyground.learning.trait_oll.family import TraitBirth
from preyground.match.modes.result import opponent_name
from preyground.worlds.contract.events import Event, EventKind
from preyground.worlds.contract.game import Game
from preyground.worlds.outwit.tables.tactics import TACTICS
from preyground.worlds.outwit.tables.traits import TRAITS


def evidence(game: Game, birth: TraitBirth) -> str:
    """The result of the child's trial. A birth that was played back in a study had none."""
    if not birth.escapes:
        return ""
    child = f"{opponent_name(game, birth.parent.seat)}'s child would have caught you"
    means = TACTICS[birth.tactic].title.lower()
    if birth.escapes == 1:
        return f"{child} in your last escape by {means}."
    return f"{child} in {birth.ended} of your last {birth.escapes} escapes by {means}."


def birth_headline(game: Game, birth: TraitBirth) -> str:
    trait = TRAITS[birth.child.trait]
    return f"The new {opponent_name(game, birth.child.seat)} {trait.strength}"


def departure(game: Game, birth: TraitBirth) -> str:
    name = opponent_name(game, birth.replaced.seat)
    return f"You ate {name}, so it goes." if birth.was_eaten else f"{name} goes."


def arrival(game: Game, birth: TraitBirth) -> str:
    return f"{opponent_name(game, birth.parent.seat)}'s child takes its place."


def label_for(event: Event, trait: int) -> str:
    """A word or two for the field, if the event needs any. `trait` is that of the event's opponent."""
    points = f"+{event.points:,}" if event.points else ""
    match event.kind:
        case EventKind.FAKE_OUT:
            return f"Fake-out! {points}".strip()
        case EventKind.OPPONENT_EATEN | EventKind.ESCAPED:
            return points
        case EventKind.POUNCE_MARKED:
            return "Pounce!"
        case EventKind.OPPONENT_STUNNED:
            return f"Stunned! {points}".strip()
        case EventKind.OPPONENT_PROVOKED:
            return f"{TRAITS[trait].name.title()}!"
    return ""


def catch_reason(game: Game, catch: Event, trait: int, own_name: str = "") -> str:
    """Who made the catch, and how its trait helped if it did. Only a nemesis has a name of its own."""
    name = own_name or opponent_name(game, catch.opponent or 0)
    if catch.kind is EventKind.CAUGHT_BY_POUNCE:
        return f"{name} pounced on you"
    if catch.detail:
        return f"{name} the {TRAITS[trait].name} countered your {TACTICS[catch.detail].title.lower()}"
    return f"Caught by {name}"
