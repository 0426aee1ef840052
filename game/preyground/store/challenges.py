"""A challenge, and its file. docs/challenges.md describes the format.

A challenge is only data. It has no field for a team, a learner or a path, so it cannot name code to run.
"""

import zlib
from pathlib import Path
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct

from preyground.errors import UserError
from preyground.files import TextFile
from preyground.store import documents
from preyground.store.names import LONGEST_NAME
from preyground.worlds.engine.moves import STAY
from preyground.worlds.outwit.tables.settings import RUN_SECONDS, TICKS_A_SECOND
from preyground.worlds.outwit.tables.tactics import STANDARD_TOOLS, command_of
from preyground.worlds.registry import GAMES

KIND, FORMAT = "challenge", 1
MAX_FILE_BYTES: Final = 512 * 2**10
LONGEST_STAGE_NAME: Final = 40
USUAL_DIFFICULTY, FULL_SPEED = 50, 100
_COMMANDS: Final = {command_of(move, tool) for move in range(STAY + 1) for tool in (None, *STANDARD_TOOLS)}


class Challenge(Struct, frozen=True, kw_only=True):
    """A run of Outwit for a friend to play, and the score to beat."""

    game: str
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)]
    score: Annotated[int, Meta(ge=0, lt=10**9)]
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""  # the sender's
    is_standard: bool = True  # the sender had the standard team and tools, as the friend will
    difficulty: Annotated[int, Meta(ge=0, le=100)] = USUAL_DIFFICULTY  # --difficulty, in hundredths
    seconds: Annotated[int, Meta(ge=10, le=3600)] = RUN_SECONDS
    speed: Annotated[int, Meta(ge=1, le=1000)] = FULL_SPEED  # the sender's slowest, in percent
    # A code holds none of the rest.
    stage: Annotated[str, Meta(max_length=LONGEST_STAGE_NAME)] = ""  # empty for the one that the seed gives
    stage_text: str = ""  # empty for a shipped stage too
    commands: bytes = b""  # the sender's, one a tick. Without them the score is only claimed.

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            raise ValueError("it is for a game that this Preyground lacks")
        if not (self.name + self.stage).isprintable():
            raise ValueError("a name in it has a character that cannot be shown")
        if not (self.stage if self.stage_text else self.stage in ("", *GAMES[self.game].stages)):
            raise ValueError("its stage is missing")

    @property
    def sender(self) -> str:
        return self.name.strip() or "A friend"


class _ChallengeFile(documents.Document, kw_only=True):
    challenge: Challenge  # with its commands compressed
    checksum: int  # shows up an accident or a casual edit. Only a replay proves the score.


def save_challenge(path: Path, challenge: Challenge) -> None:
    packed = msgspec.structs.replace(challenge, commands=zlib.compress(challenge.commands, 9))
    documents.save(
        path, _ChallengeFile(kind=KIND, format=FORMAT, challenge=packed, checksum=_checksum(packed))
    )


def parse_challenge(file: TextFile) -> Challenge:
    """Its commands are checked so that the kernels can trust them. Its score is not checked here."""
    stored = documents.parse(file, _ChallengeFile, KIND, FORMAT, "Ask for it again.")
    packed, stream = stored.challenge, zlib.decompressobj()
    if stored.checksum != _checksum(packed):
        raise _damaged(file.path, "it was changed after it was saved")
    try:
        commands = stream.decompress(packed.commands, packed.seconds * TICKS_A_SECOND + 1)
    except zlib.error:
        raise _damaged(file.path, "its moves cannot be read") from None
    if not stream.eof:
        raise _damaged(file.path, "its moves are cut off, or last longer than its run")
    if not set(commands) <= _COMMANDS:
        raise _damaged(file.path, "it holds a move that the standard tools cannot make")
    return msgspec.structs.replace(packed, commands=commands)


def _checksum(challenge: Challenge) -> int:
    return zlib.crc32(msgspec.json.encode(challenge))


def _damaged(path: Path, cause: str) -> UserError:
    return UserError(f"The challenge '{path}' cannot be played: {cause}. Ask for it again.")
