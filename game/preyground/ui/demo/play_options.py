"""Reads the options of a scene that shows a game, which are those of `play`. It loads no kernels."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

from msgspec import Meta

from preyground.errors import UserError, choose
from preyground.learning.options import SWITCH, ValueType
from preyground.match.live.budget import DEFAULT_BUDGET_MS
from preyground.match.mode_kind import declared_options
from preyground.match.options import MATCH_OPTIONS, parse_setup
from preyground.match.setup import HUMAN, RULE_TYPES, Setup, daily_seed, flag_of, parse_rules
from preyground.store.toml_files import beside, checked, spelt
from preyground.ui.input.actions import OVERLAYS, Action
from preyground.worlds.registry import GAMES

_NAMES: Final = ValueType(str | list[str], "a name, or a list of names")
_OWN_KEYS: Final = {
    "rule": ValueType(str | list[str], 'a list such as ["ghosts=2"]'),
    "daily": SWITCH,
    "two_players": SWITCH,
    "overlays": _NAMES,
    "speed": ValueType(Annotated[float, Meta(ge=0.125, le=8)], "a number from 0.125 to 8"),
    "budget_ms": ValueType(Annotated[float, Meta(ge=0.1, le=100)], "a number from 0.1 to 100"),
}
# The window is the whole talk's. A scene writes no files, since it plays afresh whenever it is shown.
_WINDOW_KEYS: Final = ("size", "fullscreen", "mute", "export", "seconds", "frames", "screenshot", "frame_log")
_SAVING_KEYS: Final = ("profile", "record", "trace")
PLAY_KEYS: Final = ("game", *MATCH_OPTIONS, *RULE_TYPES, *declared_options(), *_OWN_KEYS)


class PlayOptions(NamedTuple):
    setup: Setup
    has_own_seed: bool  # or else it takes the tour's
    speed: float
    overlays: frozenset[Action]
    budget_ms: float

    def setup_in(self, tour_seed: int) -> Setup:
        return self.setup if self.has_own_seed else self.setup.with_seed(tour_seed)


def read_play_options(table: Any, folder: Path) -> PlayOptions:
    """Files are found from `folder`."""
    options = spelt(table, (*PLAY_KEYS, *_WINDOW_KEYS, *_SAVING_KEYS), "The key 'options'")
    for key in options:
        if key in _WINDOW_KEYS:
            raise UserError(f"{flag_of(key)} would apply to the whole talk. See `preyground demo --help`.")
        if key in _SAVING_KEYS:
            raise UserError(f"A scene saves nothing, so leave out '{key}'.")
    if "game" not in options:
        raise UserError(f"Its options need the key 'game', with one of {', '.join(GAMES)}.")
    own = {key: checked(key, options.pop(key), takes) for key, takes in _OWN_KEYS.items() if key in options}
    if own.get("daily"):
        if "seed" in options:
            raise UserError("'daily' and 'seed' both set the seed. Leave out one of them.")
        options["seed"] = daily_seed()
    options = {"player": HUMAN} | {key: beside(folder, value) for key, value in options.items()}
    options |= parse_rules(_listed(own.get("rule", [])))
    game: Any = options.pop("game")
    setup = parse_setup(game, **options)
    if own.get("speed", 1) > 1 and setup.is_human:
        raise UserError("A speed above 1 needs a bot. Add the key 'player'.")
    return PlayOptions(
        replace(setup, has_rival=own.get("two_players", False)),
        "seed" in options,
        own.get("speed", 1.0),
        frozenset(Action(choose("overlay", name, OVERLAYS)) for name in _listed(own.get("overlays", []))),
        own.get("budget_ms", DEFAULT_BUDGET_MS),
    )


def _listed(given: str | list[str]) -> list[str]:
    return [name for name in given.split(",") if name.strip()] if isinstance(given, str) else given
