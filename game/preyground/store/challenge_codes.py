"""A challenge as a short code that survives a chat, such as PREY1-BOKAD-TQAA5-....

After PREY and the format's number comes base 32 of: a byte for the length, the fields as a MessagePack array,
and three bytes of CRC-32. The length says where the code ends, so any text may follow it.
"""

import re
import textwrap
import unicodedata
import zlib
from base64 import b32decode, b32encode
from math import ceil
from typing import Final

import msgspec

from preyground.errors import NewerFormatError, UserError
from preyground.files import TextFile, is_file, read_text, user_path
from preyground.store.challenges import KIND, MAX_FILE_BYTES, Challenge, parse_challenge

PREFIX, FORMAT = "PREY", 1
LONGEST_TEXT: Final = 4000  # characters that are searched for a code
GROUP_LETTERS: Final = 5
CHECK_BYTES: Final = 3
# These two orders are part of the format. Fields at the end that have their defaults are left out.
_GAMES: Final = ("pacman", "deadend", "mspacman")
_FIELDS: Final = ("game", "seed", "score", "name", "is_standard", "difficulty", "seconds", "speed")
_DEFAULTS: Final = {field.name: field.default for field in msgspec.structs.fields(Challenge)}
_START: Final = re.compile(rf"{PREFIX}([1-9])")
_LOOK_ALIKES: Final = str.maketrans("0189", "OIBG")  # base 32 has none of these digits


def write_code(challenge: Challenge) -> str:
    """For a challenge on the stage that its seed gives."""
    values = [_GAMES.index(challenge.game), *(getattr(challenge, name) for name in _FIELDS[1:])]
    while values[-1] == _DEFAULTS[_FIELDS[len(values) - 1]]:
        values.pop()
    return "-".join(
        [f"{PREFIX}{FORMAT}", *textwrap.wrap(_letters(msgspec.msgpack.encode(values)), GROUP_LETTERS)]
    )


def read_code(text: str) -> Challenge:
    """Finds the code in any text, whatever its letter case and whatever lies between its letters."""
    if len(text) > LONGEST_TEXT:
        raise UserError(f"That is over {LONGEST_TEXT:,} characters. Copy only the line with the code.")
    letters = _bare(text)
    fault = UserError(f"That holds no challenge code. Copy the whole code, which begins {PREFIX}{FORMAT}.")
    for start in _START.finditer(letters):
        try:
            return _decode(int(start[1]), letters[start.end() :].translate(_LOOK_ALIKES))
        except UserError as error:
            fault = error
    raise fault


def read_file(given: str) -> Challenge:
    """A challenge's own file, or a text file with a code in it."""
    path = user_path(given)
    text = read_text(path, KIND, MAX_FILE_BYTES)
    has_code = not text.lstrip().startswith("{") and _START.search(_bare(text))
    return read_code(text) if has_code else parse_challenge(TextFile(path, text))


def read_file_or_code(given: str) -> Challenge:
    is_code = _START.search(_bare(given)) and not is_file(user_path(given))
    looks_like_path = re.search(r"[./\\]", given) or is_file(user_path(given))
    return read_file(given) if looks_like_path and not is_code else read_code(given)


def _bare(text: str) -> str:
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", text).upper())


def _letters(fields: bytes) -> str:
    body = bytes([len(fields)]) + fields
    return b32encode(body + zlib.crc32(body).to_bytes(4)[-CHECK_BYTES:]).decode().rstrip("=")


def _decode(version: int, letters: str) -> Challenge:
    if version > FORMAT:
        raise NewerFormatError("That code is from a newer Preyground. Upgrade Preyground to play it.")
    data = b32decode(letters + "A" * (8 - len(letters) % 8))
    if len(letters) < ceil((1 + data[0] + CHECK_BYTES) * 8 / 5):
        raise UserError("That code is cut short. Copy all of it, and try again.")
    fields = data[1 : 1 + data[0]]
    if not letters.startswith(_letters(fields)):
        raise UserError("That code has a wrong or missing letter. Copy it afresh, and try again.")
    try:
        number, *rest = msgspec.msgpack.decode(fields, type=list[int | str | bool])
        game = _GAMES[int(number)] if number in range(len(_GAMES)) else ""
        return msgspec.convert(dict(zip(_FIELDS, [game, *rest], strict=False)), Challenge)
    except (msgspec.DecodeError, ValueError) as error:
        raise UserError(f"That code is not one that Preyground made ({error}). Ask for it again.") from None
