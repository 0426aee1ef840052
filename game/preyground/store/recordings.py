"""Recordings on disk: JSON, with a compressed column for each thing that is kept of a tick."""

import zlib
from math import isfinite
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec
import numpy as np
from msgspec import Meta

from preyground.errors import UserError
from preyground.interest import Metric
from preyground.learning.registry import OFF
from preyground.learning.trait_oll.family import NemesisInRun, TraitBirth
from preyground.store import documents
from preyground.worlds.contract.game import RoundKind, WorldOptions
from preyground.worlds.engine.moves import STAY
from preyground.worlds.engine.stage import Stage
from preyground.worlds.engine.state import Records
from preyground.worlds.outwit.tables.settings import RunSettings
from preyground.worlds.outwit.tables.tactics import COMMAND_COUNT, TACTICS, TOOL_STRIDE, TOOLS
from preyground.worlds.outwit.tables.traits import TRAITS
from preyground.worlds.registry import GAMES

KIND, FORMAT = "recording", 3
MAX_TAPE_BYTES: Final = 48 * 2**20  # of all its ticks, uncompressed
MAX_FILE_BYTES: Final = 80 * 2**20  # room for a full tape that would not compress, in base64
MAX_SPEED: Final = 1e6
MAX_STEPS: Final = 10**8  # for a stage's limits

GOES_ON, ROUND_ENDS, GAME_ENDS = range(3)

Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class Cast(msgspec.Struct, frozen=True):
    """Who plays from this tick of a reel on. It is only for showing."""

    tick: Count
    player: str
    opponents: str
    learner: str

    @property
    def is_learning(self) -> bool:
        return self.learner != OFF.name


class KeptStage(msgspec.Struct, frozen=True):
    """With this a recording needs neither the stage's file nor the trial games that found its limits."""

    texts: tuple[str, ...]
    limits: tuple[int, int]  # t_max and t_min


class RoundStart(msgspec.Struct, frozen=True, array_like=True):
    """How a run of Outwit in format 2 changed a round as it began."""

    level: Annotated[int, Meta(ge=1, le=10**6)]
    lives: Annotated[int, Meta(ge=1, le=99)]
    eaten: list[Count]  # the cells of this maze that earlier rounds have emptied


class EarlierRun(msgspec.Struct):
    """Format 2's part of a run of Outwit, which was then played by the game's own rules. Keys are ticks."""

    starts: dict[Count, RoundStart] = msgspec.field(default_factory=dict)
    points: dict[Count, int] = msgspec.field(default_factory=dict)  # the run's score from then on
    begins_run: bool = False


class OutwitRun(msgspec.Struct):
    """What a reel of Outwit needs besides the moves."""

    settings: RunSettings
    traits: dict[Count, list[int]]  # the team's, from each tick at which they changed
    births: list[TraitBirth]  # only for showing, as are the rest
    replacements: Count
    nemesis: NemesisInRun | None = None

    def is_sound(self, opponent_count: int) -> bool:
        settings, members = self.settings, [member for birth in self.births for member in birth[1:4]]
        traits = [
            *(each.trait for each in members),
            *(each for team in self.traits.values() for each in team),
        ]
        return (
            set(settings.tools) <= set(TOOLS)
            and 0 <= settings.difficulty <= 1
            and 1 <= settings.seconds <= 10**6
            and all(len(team) == opponent_count for team in self.traits.values())
            and all(0 <= trait < len(TRAITS) for trait in traits)
            and all(0 <= member.seat < opponent_count for member in members)
            and (self.nemesis is None or self.nemesis.who.seat < opponent_count)
            and all(0 <= birth.tactic < len(TACTICS) and isfinite(birth.seconds) for birth in self.births)
        )


class Reel(msgspec.Struct, kw_only=True, omit_defaults=True):
    """The games played on one stage.

    `stage` is its name. `has_speeds` says whether the opponents choose their speeds, and `metric` has the
    metric's parameters and conventions. The rules' own chance derives from `seed` and `first_game`. Each of
    `columns` is one field of `row_type` for all the `ticks`: compressed with zlib, and in base 64.
    """

    stage: str
    kept: KeptStage
    round_kind: RoundKind
    opponent_count: Annotated[int, Meta(ge=1, le=255)] = msgspec.field(name="places")
    has_speeds: bool
    metric: Metric
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)]  # of the rules' own chance
    first_game: Count
    casts: Annotated[list[Cast], Meta(min_length=1)]
    ticks: Annotated[int, Meta(ge=1)]
    columns: dict[str, bytes]
    # From format 2: the opponents' speed in thousandths, from each tick at which it changed.
    speed_changes: dict[Count, Annotated[int, Meta(ge=1, le=2000)]] = msgspec.field(default_factory=dict)
    run: EarlierRun | None = None
    outwit: OutwitRun | None = None  # from format 3

    @property
    def row(self) -> np.dtype[np.void]:
        return row_type(self.opponent_count, self.has_speeds)

    def world_options(self, game: str) -> WorldOptions:
        name, owner = self.stage.strip().lower(), GAMES[game]
        is_shipped = name in owner.stages and owner.load_stage(name).texts == self.kept.texts
        stage = Stage(
            name if is_shipped else self.stage, self.kept.texts, is_shipped, limits=self.kept.limits
        )
        return WorldOptions(stage, self.round_kind, self.opponent_count)


class Recording(documents.Document, kw_only=True):
    game: str
    reels: Annotated[list[Reel], Meta(min_length=1)]
    # What `run` printed that the moves cannot tell, such as the learner's counts.
    findings: dict[str, int | float | str | list[str] | dict[str, float] | None] = msgspec.field(
        default_factory=dict
    )


def row_type(opponent_count: int, has_speeds: bool) -> np.dtype[np.void]:
    """One tick, packed and little-endian on every machine.

    command     the player's move: up, down, left, right or stay, from 0. In Outwit, plus 8 times the number
                of the tool used: 6 to 10 for dash, decoy, freeze, snare and roar.
    ending      0 if play goes on, 1 if a round ends, 2 if a game does
    check       the low half of a CRC-32 of the positions, the score and the round's counts
    draws       how many random numbers the rules and the opponents drew
    generation  the learner's
    moves       each opponent's move
    speeds      each opponent's speed, in Dead End only
    """
    return np.dtype(
        [
            ("command", "u1"),
            ("ending", "u1"),
            ("check", "<u2"),
            ("draws", "<u2"),  # from the world's stream of chance
            ("generation", "<u4"),
            ("moves", "u1", (opponent_count,)),
            ("speeds", "<f8", (opponent_count * has_speeds,)),
        ]
    )


def pack(tape: Records) -> dict[str, bytes]:
    return {name: zlib.compress(tape[name].tobytes()) for name in tape.dtype.names or ()}


def save_recording(path: Path, game: str, reels: list[Reel], findings: dict[str, Any]) -> None:
    documents.save(path, Recording(kind=KIND, format=FORMAT, game=game, reels=reels, findings=findings))


def load_recording(path: Path) -> tuple[Recording, list[Records]]:
    """The recording and each reel's ticks, checked so that the kernels can trust them."""
    recording = documents.load(path, Recording, KIND, FORMAT, MAX_FILE_BYTES)
    if recording.game not in GAMES:
        raise UserError(f"'{path}' records a game that this Preyground lacks. It has {', '.join(GAMES)}.")
    if sum(reel.ticks * reel.row.itemsize for reel in recording.reels) > MAX_TAPE_BYTES:
        raise damaged(path, f"its ticks are over the limit of {MAX_TAPE_BYTES // 2**20} MB")
    for reel in recording.reels:
        if len(reel.kept.texts) != len(GAMES[recording.game].stage_parts(reel.stage)):
            raise damaged(path, "part of a stage is missing")
        if not _has_sound_metric(reel):
            raise damaged(path, "the metric's parameters are out of range")
        if reel.outwit and not reel.outwit.is_sound(reel.opponent_count):
            raise damaged(path, "it names a tool, a trait or a setting that Outwit lacks")
    return recording, [_unpack(path, reel) for reel in recording.reels]


def damaged(path: Path, cause: str) -> UserError:
    return UserError(f"The recording '{path}' is damaged: {cause}. Copy it afresh, or record it again.")


def _has_sound_metric(reel: Reel) -> bool:
    limits, weights = (reel.kept.limits, (reel.metric.t_max, reel.metric.t_min)), reel.metric.weights
    has_sound_weights = min(weights) >= 0 and isfinite(sum(weights)) and sum(weights) > 0
    return has_sound_weights and all(0 <= t_min < t_max <= MAX_STEPS for t_max, t_min in limits)


def _unpack(path: Path, reel: Reel) -> Records:
    tape = np.zeros(reel.ticks, reel.row)
    for name in tape.dtype.names or ():
        column, stream = tape[name], zlib.decompressobj()
        try:
            data = stream.decompress(reel.columns.get(name, b""), column.nbytes + 1)
        except zlib.error:
            raise damaged(path, f"its '{name}' column cannot be read") from None
        if len(data) != column.nbytes or not stream.eof:
            raise damaged(path, f"its '{name}' column does not hold {reel.ticks:,} ticks")
        column[:] = np.frombuffer(data, column.dtype).reshape(column.shape)
    moves = tape["command"] % TOOL_STRIDE if reel.outwit else tape["command"]
    is_sound = tape["command"].max() < COMMAND_COUNT and (abs(tape["speeds"]) <= MAX_SPEED).all()
    if max(moves.max(), tape["moves"].max()) > STAY or not is_sound:
        raise damaged(path, "it holds a move that nobody can make")
    return tape
