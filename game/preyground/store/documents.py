"""JSON files that say what they are and in which format version."""

import re
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from preyground.errors import NewerFormatError, UserError
from preyground.files import MAX_FILE_BYTES, TextFile, read_text, write_text


class Document(msgspec.Struct, kw_only=True):
    kind: str
    format: Annotated[int, msgspec.Meta(ge=1)]


Kind = TypeVar("Kind", bound=Document)


def load(
    path: Path, shape: type[Kind], kind: str, newest_format: int, most_bytes: int = MAX_FILE_BYTES
) -> Kind:
    return parse(TextFile(path, read_text(path, kind, most_bytes)), shape, kind, newest_format)


def parse(
    file: TextFile,
    shape: type[Kind],
    kind: str,
    newest_format: int,
    remedy: str = "Mend it, or save it again.",
) -> Kind:
    path, text = file.path, file.text
    try:
        header = msgspec.json.decode(text, type=Document)
        if header.kind.lower() != kind:
            raise UserError(f"'{path}' is a file of kind '{header.kind}', not '{kind}'. Give another file.")
        if header.format > newest_format:
            raise NewerFormatError(
                f"'{path}' is in format {header.format}, and this Preyground reads up to {newest_format}. "
                "Upgrade Preyground."
            )
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        fault = _fault(str(error), text)
        raise UserError(f"'{path}' is not a sound {kind} file: {fault}. {remedy}") from None


def _fault(message: str, text: str) -> str:
    """The decoder's message, with a line and what stands there in place of a count of bytes."""
    if "truncated" in message:
        return "it is cut off" if text.strip() else "it is empty"
    found = re.search(r" \(byte (\d+)\)$", message)
    if found is None:
        return message
    before = text.encode()[: int(found[1])].decode(errors="ignore")
    line, there = before.count("\n") + 1, text[len(before) : len(before) + 20].partition("\n")[0]
    if there.startswith(("NaN", "nan", "Infinity", "inf")):
        return f"line {line} has a number that is not finite, at {there!r}"
    return f"{message[: found.start()]} in line {line}, at {there!r}"


def save(path: Path, document: Document) -> None:
    write_text(path, msgspec.json.format(msgspec.json.encode(document), indent=1).decode() + "\n")
