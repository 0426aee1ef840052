"""A player of the user's own, given as FILE.py:Class."""

import importlib.machinery
import importlib.util
import reprlib
import sys
import traceback
from collections.abc import Callable
from typing import Any

from preyground.errors import UserError
from preyground.files import is_file, user_path
from preyground.worlds.contract import MOVES, View


def is_plugin(player: str) -> bool:
    return player.lower().endswith(".py") or ".py:" in player.lower()


class Plugin:
    """Runs the user's class. Its faults become errors that show its own lines, and none of ours."""

    def __init__(self, given: str, seed: int) -> None:
        file, _, self.name = given.rpartition(":")
        if not file.lower().endswith(".py") or not self.name:
            raise UserError(f"Name the player's class too, as in {given.rstrip(':')}:Player.")
        self._path = user_path(file)
        if not is_file(self._path):
            raise UserError(f"There is no file '{self._path}'. Check the path of the player.")
        module = self._guarded("as it was loaded", self._import)
        player_class = getattr(module, self.name, None)
        if not callable(getattr(player_class, "act", None)) or not callable(player_class):
            players = [name for name, value in vars(module).items() if hasattr(value, "act")]
            remedy = f"It has {', '.join(players)}." if players else "Add one."
            raise UserError(f"'{self._path}' has no class {self.name} with a method act(view). {remedy}")
        self._player = self._guarded(f"in {self.name}(seed)", player_class, seed)

    def act(self, view: View) -> int:
        answer = self._guarded(f"in {self.name}.act(view)", self._player.act, view)
        move = answer.strip().lower() if isinstance(answer, str) else None
        if move not in MOVES:
            raise UserError(
                f"{self.name}.act in '{self._path}' returned {reprlib.repr(answer)} at step {view.step}. "
                f"Return one of {', '.join(map(repr, MOVES))}."
            )
        return MOVES.index(move)

    def _import(self) -> Any:
        name, path = f"preyground_plugin_{self._path.stem}", self._path.resolve()
        loader = importlib.machinery.SourceFileLoader(name, str(path))
        spec = importlib.machinery.ModuleSpec(name, loader, origin=str(path))
        spec.has_location = True
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))  # for its own helper modules; last, so it shadows none of ours
        # From the source each time: cached bytecode misses an edit made within the second.
        exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
        return module

    def _guarded(self, where: str, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            folder = str(self._path.resolve().parent)
            frames = traceback.extract_tb(error.__traceback__)
            own = [f for f in frames if f.filename.startswith(folder) and f.filename != __file__]
            own = [f for f in own if "site-packages" not in f.filename] or own
            place = f"\n  {own[-1].filename}, line {own[-1].lineno}: {own[-1].line}" if own else ""
            if isinstance(error, SyntaxError):
                place = f"\n  {error.filename}, line {error.lineno}: {(error.text or '').strip()}"
            raise UserError(
                f"The player '{self._path}' raised {type(error).__name__} {where}: {error}{place}"
            ) from None
