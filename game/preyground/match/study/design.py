"""Reads a study's file, and gives each participant their order of games. It loads no kernels."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any, Final

from msgspec import Meta

from preyground.errors import UserError, choose
from preyground.files import ASSETS, user_path
from preyground.learning import trait_oll
from preyground.learning.options import NAME, ValueType, whole
from preyground.match.live.budget import DEFAULT_BUDGET_MS
from preyground.match.mode_kind import OUTWIT, declared_options
from preyground.match.options import parse_setup
from preyground.match.setup import HUMAN, MAX_SEED, RULE_TYPES, Setup, parse_rules
from preyground.match.study.questions import Question, When, parse_questions
from preyground.store.toml_files import beside, check_format, checked, read_toml, spelt

FORMAT: Final = 2  # format 1 had no mode, yoking, instructions or debrief, and only comparisons for questions
SHIPPED: Final = ASSETS / "study.toml"
SHIPPED_DONOR: Final = ASSETS / "study-donor.json"
MAX_CONDITIONS: Final = 8
PRACTICE_SECONDS: Final = 45  # in Outwit
USUAL_CONSENT: Final = (
    "You will play pairs of short games, and answer questions about them. Your moves and answers are saved "
    "on this computer under a code, without your name. You may skip any question, and you may stop or "
    "withdraw at any time."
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
_YOKING_KEYS: Final = ("yoked_to", "first_donor")
_TOP_KEYS: Final = (
    "format",
    "game",
    "mode",
    "title",
    "consent",
    "instructions",
    "debrief",
    "rounds",
    "runs",
    "seed",
    "questions",
    "pairs",
    "conditions",
)
_TEXT: Final = ValueType(
    Annotated[str, Meta(min_length=1, max_length=20_000)], "text of up to 20,000 letters"
)
_PAIRS: Final = ValueType(Annotated[list[tuple[str, str]], Meta(min_length=1)], 'a list such as [["a", "b"]]')
_RULES: Final = ValueType(list[str], 'a list such as ["ghosts=3"]')
_BUDGET: Final = ValueType(Annotated[float, Meta(ge=0.1, le=100)], "a number from 0.1 to 100")

Pair = tuple[str, str]


@dataclass(frozen=True)
class Condition:
    setup: Setup
    budget_ms: float
    yoked_to: str = ""  # the condition whose births, in other participants' runs, it plays back
    first_donor: Path = SHIPPED_DONOR  # whose births it plays until there are such runs


@dataclass(frozen=True)
class StudyDesign:
    text: str  # the contents of its file
    title: str
    consent: str
    instructions: str
    debrief: str
    rounds: int  # of each condition, in each comparison; whole runs if it `plays_runs`
    seed: int
    questions: list[Question]
    conditions: dict[str, Condition]
    pairs: list[Pair]
    practice: Condition

    @property
    def plays_runs(self) -> bool:
        return self.practice.setup.mode == OUTWIT

    def questions_at(self, when: When) -> list[Question]:
        return [question for question in self.questions if question.when is when]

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
    conditions = _conditions(game, shared, {name.strip(): table for name, table in tables.items()}, folder)
    pairs = [
        (names[choose("condition", a, names)], names[choose("condition", b, names)])
        for a, b in checked("pairs", top.get("pairs", list(combinations(conditions, 2))), _PAIRS)
    ]
    if any(a == b for a, b in pairs) or len({frozenset(pair) for pair in pairs}) < len(pairs):
        raise UserError("Each pair needs two different conditions, and may be listed only once.")
    practice = _practice(game, shared, folder)
    unit, other, usual = ("runs", "rounds", 1) if practice.setup.mode == OUTWIT else ("rounds", "runs", 3)
    if other in top:
        raise UserError(
            f"In the mode '{practice.setup.mode}' it counts {unit}. Write '{unit}' for '{other}'."
        )
    texts = {key: checked(key, top[key], _TEXT) for key in ("instructions", "debrief") if key in top}
    return StudyDesign(
        text=text,
        title=checked("title", top.get("title", "A study of game opponents"), _TEXT),
        consent=checked("consent", top.get("consent", USUAL_CONSENT), _TEXT),
        instructions=texts.get("instructions", ""),
        debrief=texts.get("debrief", ""),
        rounds=checked(unit, top.get(unit, usual), whole(1, 100)),
        seed=checked("seed", top.get("seed", 0), whole(0, MAX_SEED)),
        questions=parse_questions(top.get("questions", [])),
        conditions=conditions,
        pairs=pairs,
        practice=practice,
    )


def _conditions(
    game: str, shared: dict[str, Any], tables: dict[str, Any], folder: Path
) -> dict[str, Condition]:
    known, own, conditions = (*_MATCH_KEYS, *_UNBLINDING_KEYS, *_YOKING_KEYS), {}, {}
    for name, table in tables.items():
        with _about_condition(name):
            own[name] = spelt(table, known, "It")
            if unblinding := [key for key in _UNBLINDING_KEYS if key in own[name]]:
                raise UserError(
                    f"'{unblinding[0]}' would let a participant tell the conditions apart. Leave it out."
                )
            if own[name].keys().isdisjoint(_YOKING_KEYS):
                conditions[name] = _condition(game, shared | own[name], folder)
    yoked = {}
    for name in tables.keys() - conditions.keys():
        with _about_condition(name):
            yoked[name] = _yoked(own[name], conditions, folder)
    return {name: (conditions | yoked)[name] for name in tables}


@contextmanager
def _about_condition(name: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"The condition '{name}': {error}") from None


def _condition(game: str, options: dict[str, Any], folder: Path) -> Condition:
    budget_ms = checked("budget_ms", options.pop("budget_ms", DEFAULT_BUDGET_MS), _BUDGET)
    rules = options.pop("rule", [])
    options |= parse_rules([rules] if isinstance(rules, str) else checked("rule", rules, _RULES))
    options = {key: beside(folder, value) for key, value in options.items()}
    return Condition(parse_setup(game, player=HUMAN, **options), budget_ms)


def _yoked(own: dict[str, Any], others: dict[str, Condition], folder: Path) -> Condition:
    if "yoked_to" not in own or own.keys() - set(_YOKING_KEYS):
        raise UserError(
            "A yoked condition has 'yoked_to' and perhaps 'first_donor'. It takes all else from the "
            "condition that it is yoked to."
        )
    evolving = {
        name.lower(): name for name, each in others.items() if each.setup.learner_kind is trait_oll.LEARNER
    }
    if not evolving:
        raise UserError('It can be yoked only to a condition with learner = "oll", under mode = "outwit".')
    name = evolving[choose("evolving condition", checked("yoked_to", own["yoked_to"], NAME), evolving)]
    donor = folder / user_path(checked("first_donor", own.get("first_donor", str(SHIPPED_DONOR)), NAME))
    return replace(others[name], yoked_to=name, first_donor=donor)


def _practice(game: str, shared: dict[str, Any], folder: Path) -> Condition:
    kept = ("mode", "stage", "round", "dogs", "tools", "difficulty")
    setting = {key: value for key, value in shared.items() if key in kept}
    if str(shared.get("mode")).strip().lower() != OUTWIT:
        return _condition(game, setting | {"opponents": "random"}, folder)
    seconds = min(PRACTICE_SECONDS, checked("run_seconds", shared.get("run_seconds", 3600), whole(10, 3600)))
    return _condition(game, setting | {"learner": "off", "run_seconds": seconds}, folder)
