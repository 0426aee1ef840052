"""JSON files that say what they are and in which format version."""

from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from preyground.errors import UserError
from preyground.files import MAX_FILE_BYTES, read_text, write_text


class Document(msgspec.Struct, kw_only=True):
    kind: str
    format: Annotated[int, msgspec.Meta(ge=1)]


Kind = TypeVar("Kind", bound=Document)


def load(
    path: Path, shape: type[Kind], kind: str, newest_format: int, most_bytes: int = MAX_FILE_BYTES
) -> Kind:
    text = read_text(path, kind, most_bytes)
    try:
        header = msgspec.json.decode(text, type=Document)
        if header.kind.lower() != kind:
            raise UserError(f"'{path}' is a file of kind '{header.kind}'. Give the file of a {kind}.")
        if header.format > newest_format:
            raise UserError(
                f"'{path}' is in format {header.format}, and this Preyground reads up to {newest_format}. "
                "Upgrade Preyground."
            )
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"'{path}' is not a sound {kind} file: {error}. Mend it, or save it again.") from None


def save(path: Path, document: Document) -> None:
    write_text(path, msgspec.json.format(msgspec.json.encode(document), indent=1).decode() + "\n")
