"""What each of Outwit's events sounds like."""

from typing import Final

from preyground.ui.audio import tunes
from preyground.ui.audio.tunes import Note, Tune, melody
from preyground.ui.renderers.mspacman.sounds import GHOSTS, POWER_PILL
from preyground.ui.renderers.outwit.tool_art import TOOL_ART
from preyground.ui.renderers.outwit.trait_art import TRAIT_ART
from preyground.worlds.contract.events import Event, EventKind
from preyground.worlds.outwit.tables.tactics import TACTICS
from preyground.worlds.outwit.tables.traits import TRAITS

FANFARE: Final = (*melody(392, 523, 659, 784, seconds=0.07, wave="sine", loudness=0.45), Note(0, 0.08))
CRACK: Final = (Note(1900, 0.03, 700, "square", 0.2), Note(0, 0.03)) * 2
CRASH: Final = (Note(160, 0.1, 50, "square", 0.35),)

_TUNES: Final[dict[EventKind, Tune]] = {
    EventKind.OPPONENT_EATEN: GHOSTS[1],
    EventKind.FOOD_RETURNED: melody(1047, 1319, 1568, 2093, seconds=0.04, wave="sine", loudness=0.2),
    EventKind.OPPONENT_STUNNED: (Note(880, 0.09, 440, "sine", 0.35), Note(660, 0.16, 260, "sine", 0.35)),
    # It rises for as long as the warning lasts, so a pounce can be timed by ear.
    EventKind.POUNCE_MARKED: tuple(
        note
        for hertz in (330, 392, 466, 554, 659, 784)
        for note in (Note(hertz, 0.11, None, "square", 0.2), Note(0, 0.09))
    ),
    EventKind.FAKE_OUT: CRASH + tunes.FAKEOUT,
    EventKind.CAUGHT: tunes.CAUGHT,
    EventKind.CAUGHT_BY_POUNCE: tunes.CAUGHT,
    EventKind.ESCAPED: melody(523, 659, 1047, seconds=0.06),
    EventKind.MULTIPLIER_ROSE: tunes.PROMOTED,
    EventKind.TOOL_READY: (Note(1320, 0.05, None, "sine", 0.16),),
    EventKind.TIME_RAN_OUT: tunes.SURVIVED,
}
_TACTIC_TUNES: Final = {"power_pill": POWER_PILL} | {name: art.tune for name, art in TOOL_ART.items()}


def trait_tune(trait: int) -> Tune:
    return TRAIT_ART[TRAITS[trait].name].tune if TRAITS[trait].name else ()


def tune_for(event: Event, trait: int, bites: int) -> Tune | None:
    """`trait` is that of the event's opponent, and `bites` counts the food eaten so far."""
    match event.kind:
        case EventKind.FOOD_EATEN:
            return tunes.BITES[bites % 2]
        case EventKind.TACTIC_USED:
            return _TACTIC_TUNES.get(TACTICS[event.detail].name)
        case EventKind.OPPONENT_PROVOKED:
            return trait_tune(trait)
        case EventKind.HATCHED:
            return CRACK + trait_tune(trait)
    return _TUNES.get(event.kind)
