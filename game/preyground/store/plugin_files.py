"""Finds the files that a plug-in is made of, without running it."""

import re
from contextlib import suppress
from pathlib import Path

from preyground.errors import UserError
from preyground.files import is_file, read_text


def source_files(plugin: Path) -> list[Path]:
    """A plug-in, and the modules and packages beside it that it imports, directly or through each other."""
    found = [plugin] if is_file(plugin) else []
    for source in found:
        with suppress(UserError):  # whoever loads the plug-in reports it
            imports = re.findall(r"^\s*(?:from|import)\s.*", read_text(source, "plug-in"), re.MULTILINE)
            for word in sorted(set(re.findall(r"\w+", " ".join(imports)))):
                named = [plugin.parent / f"{word}.py", *sorted((plugin.parent / word).glob("*.py"))]
                found += [path for path in named if is_file(path) and path not in found]
    return found
