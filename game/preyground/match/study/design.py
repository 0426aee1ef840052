"""Reads a study's file, and gives each participant their order of games. It loads no kernels."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any, Final

from msgspec import Meta

from preyground.errors import UserError, choose
from preyground.files import ASSETS
from preyground.learning.options import NAME, ValueType, whole
from preyground.match.live.budget import DEFAULT_BUDGET_MS
from preyground.match.mode_kind import declared_options
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN, MAX_SEED, RULE_TYPES, Setup, parse_rules
from preyground.store.toml_files import beside, check_format, checked, read_toml, spelt

FORMAT: Final = 1
SHIPPED: Final = ASSETS / "study.toml"
MAX_CONDITIONS, MAX_QUESTIONS = 8, 20
MAIN_QUESTION: Final = "Which was more interesting?"
ANSWERS: Final = ("first", "second", "both", "neither")
USUAL_CONSENT: Final = (
    "You will play pairs of short games, and say which of each pair was more interesting. Your moves and "
    "answers are saved on this computer under a code, without your name. You may stop at any time."
)

_MATCH_KEYS: Final = (
    "stage",
    "opponents",
    "learner",
    "round",
    "dogs",
    "rule",
    "budget_ms",
    *RULE_TYPES,
    *declared_options(),
)
# The other options of `play`. Each would show a participant which condition they are in.
_UNBLINDING_KEYS: Final = ("mode", "player", "profile", "overlays", "speed", "size", "mute")
_TOP_KEYS: Final = (
    "format",
    "game",
    "mode",
    "title",
    "consent",
    "rounds",
    "seed",
    "questions",
    "pairs",
    "conditions",
)
_TEXT: Final = ValueType(
    Annotated[str, Meta(min_length=1, max_length=20_000)], "text of up to 20,000 letters"
)
_LINE = Annotated[str, Meta(min_length=1, max_length=200, pattern=r"\S")]
_QUESTIONS: Final = ValueType(
    Annotated[list[_LINE], Meta(max_length=MAX_QUESTIONS)], f"a list of up to {MAX_QUESTIONS} short questions"
)
_PAIRS: Final = ValueType(Annotated[list[tuple[str, str]], Meta(min_length=1)], 'a list such as [["a", "b"]]')
_RULES: Final = ValueType(list[str], 'a list such as ["ghosts=3"]')
_BUDGET: Final = ValueType(Annotated[float, Meta(ge=0.1, le=100)], "a number from 0.1 to 100")

Pair = tuple[str, str]


@dataclass(frozen=True)
class Condition:
    setup: Setup
    budget_ms: float


@dataclass(frozen=True)
class StudyDesign:
    text: str  # the contents of its file
    title: str
    consent: str
    rounds: int  # of each condition, in each comparison
    seed: int
    questions: list[str]  # the main one first
    conditions: dict[str, Condition]
    pairs: list[Pair]
    practice: Condition

    @property
    def order_count(self) -> int:
        """The orders repeat after this many."""
        return 4 * len(self.pairs)

    def order_for(self, number: int) -> list[Pair]:
        """The comparisons of order `number`, from 0, each with its conditions as they are played.

        Orders 0 and 1 play every pair both ways round, as do 2 and 3, and so on. The sequence of the pairs
        rotates, then reverses. Folders store these numbers, so what each one means must never change.
        """
        count = len(self.pairs)
        turned = [(b, a) if (number + index) % 2 else (a, b) for index, (a, b) in enumerate(self.pairs)]
        shift = number // 2 % count
        rotated = turned[shift:] + turned[:shift]
        return rotated[::-1] if number // (2 * count) % 2 else rotated


def read_study(path: Path) -> StudyDesign:
    table, text = read_toml(path, "study")
    try:
        return _study(spelt(table, (*_TOP_KEYS, *_MATCH_KEYS), "A study"), text, path.resolve().parent)
    except UserError as error:
        raise UserError(f"In the study '{path}': {error}") from None


def _study(top: dict[str, Any], text: str, folder: Path) -> StudyDesign:
    check_format(top, FORMAT)
    if "game" not in top:
        raise UserError("It names no game. Add the key 'game'.")
    game, tables = checked("game", top["game"], NAME), top.get("conditions")
    if not isinstance(tables, dict) or not 2 <= len(tables) <= MAX_CONDITIONS:
        raise UserError(
            f"It needs 2 to {MAX_CONDITIONS} conditions, each under a line such as [conditions.fixed]."
        )
    names = {name.strip().lower(): name.strip() for name in tables}
    if len(names) < len(tables) or "" in names:
        raise UserError("Each condition needs a name of its own, whatever the letter case.")
    shared = {key: value for key, value in top.items() if key in (*_MATCH_KEYS, "mode")}
    conditions = {
        name.strip(): _condition(game, name, shared, table, folder) for name, table in tables.items()
    }
    pairs = [
        (names[choose("condition", a, names)], names[choose("condition", b, names)])
        for a, b in checked("pairs", top.get("pairs", list(combinations(conditions, 2))), _PAIRS)
    ]
    if any(a == b for a, b in pairs) or len({frozenset(pair) for pair in pairs}) < len(pairs):
        raise UserError("Each pair needs two different conditions, and may be listed only once.")
    questions = [each.strip() for each in checked("questions", top.get("questions", []), _QUESTIONS)]
    setting = {key: value for key, value in shared.items() if key in ("mode", "stage", "round", "dogs")}
    return StudyDesign(
        text=text,
        title=checked("title", top.get("title", "A study of game opponents"), _TEXT),
        consent=checked("consent", top.get("consent", USUAL_CONSENT), _TEXT),
        rounds=checked("rounds", top.get("rounds", 3), whole(1, 100)),
        seed=checked("seed", top.get("seed", 0), whole(0, MAX_SEED)),
        questions=list(dict.fromkeys([MAIN_QUESTION, *questions])),
        conditions=conditions,
        pairs=pairs,
        practice=_condition(game, "practice", setting, {"opponents": "random"}, folder),
    )


def _condition(game: str, name: str, shared: dict[str, Any], table: Any, folder: Path) -> Condition:
    try:
        own = spelt(table, (*_MATCH_KEYS, *_UNBLINDING_KEYS), "It")
        options = shared | own
        if unblinding := [key for key in _UNBLINDING_KEYS if key in own]:
            raise UserError(
                f"'{unblinding[0]}' would let a participant tell the conditions apart. Leave it out."
            )
        budget_ms = checked("budget_ms", options.pop("budget_ms", DEFAULT_BUDGET_MS), _BUDGET)
        rules = options.pop("rule", [])
        options |= parse_rules([rules] if isinstance(rules, str) else checked("rule", rules, _RULES))
        options = {key: beside(folder, value) for key, value in options.items()}
        return Condition(parse_setup(game, player=HUMAN, **options), budget_ms)
    except UserError as error:
        raise UserError(f"The condition '{name}': {error}") from None
