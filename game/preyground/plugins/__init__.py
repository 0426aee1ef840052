"""Users' own code: a class or a function, given as FILE.py:Name(key=value) or, in Python, as itself."""

import copy
import gc
import inspect
import os
import pickle
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, NamedTuple, Self

from preyground.errors import UserError, printable
from preyground.files import is_file, user_path
from preyground.plugins.arguments import Arguments, split_arguments
from preyground.plugins.modules import LIBRARIES, PluginModules

if TYPE_CHECKING:
    from preyground.plugins.snapshots import PluginSnapshot

_PACKAGE: Final = f"{Path(__file__).parents[1]}{os.sep}"
_LARGE_STATE_BYTES: Final = 2**16  # below this, a garbage collection costs more than it frees


class TooSlowError(Exception):
    """Raised by a CALL_TIMER after a call that took too long."""


class Role(NamedTuple):
    """What a plug-in is for."""

    noun: str
    usual_name: str
    method: str | None  # that its class must have; None for a function
    parameters: str  # of that method or function


PLAYER: Final = Role("player", "Player", "act", "view")
OPPONENTS: Final = Role("team", "Opponents", "act", "view")
LEARNER: Final = Role("learner", "Learner", "end_round", "result, weights, rehearse")
OBJECTIVE: Final = Role("objective", "objective", None, "stats")

PANEL: Final = "panel"  # as in `panel:Coward`, which names one of the shipped test players
ANY_NAME: Final = "*"  # a file's class with the role's usual name, or else its only one that fits
# Times each call of a player or of opponents. It is given the plug-in, and whether the call is for a move.
CallTimer = Callable[["Plugin", bool], AbstractContextManager[object]]
CALL_TIMER: Final[ContextVar[CallTimer | None]] = ContextVar("call_timer", default=None)


@dataclass(frozen=True)
class Plugin:
    """Names a plug-in without loading it. `LoadedPlugin` runs it."""

    role: Role
    name: str
    path: Path | None = None
    given: Callable[..., Any] | None = None  # in place of a file
    arguments: Arguments = field(default_factory=Arguments)
    file_alias: str = ""  # what users type and read in place of the path

    @property
    def title(self) -> str:
        return f"{self.name}{self.arguments}"

    def __str__(self) -> str:
        return f"{self.file_alias or self.path}:{self.title}" if self.path else self.title


def names_a_plugin(text: str) -> bool:
    return text.lower().endswith(".py") or ".py:" in text.lower() or ".py(" in text.lower()


def names_a_panel_player(text: str) -> bool:
    return text.strip().lower().startswith(f"{PANEL}:")


def as_plugin(given: object, role: Role) -> Plugin | None:
    """None if `given` is neither FILE.py:Name nor callable."""
    if isinstance(given, Plugin):
        return given
    if callable(given):
        return Plugin(role, getattr(given, "__name__", role.usual_name), given=given)
    if not isinstance(given, str) or not names_a_plugin(given):
        return None
    target, arguments = split_arguments(given)
    file, _, name = target.rpartition(":")
    if not file.lower().endswith(".py") or not name.strip():
        kind = "class" if role.method else "function"
        file = given[: given.lower().rindex(".py") + len(".py")]
        raise UserError(f"Name the {role.noun}'s {kind} too, as in {file}:{role.usual_name}.")
    if not is_file(path := user_path(file)):
        raise UserError(f"There is no file '{path}'. Check the path of the {role.noun}.")
    return Plugin(role, name.strip(), path, arguments=arguments)


class LoadedPlugin:
    """Runs a plug-in. A file's faults become errors that show its own lines, and none of ours.

    The exceptions of a class or a function that was given in Python reach the caller as they are.
    """

    def __init__(self, plugin: Plugin, seed: int = 0) -> None:
        self.plugin, self.name = plugin, plugin.name
        self._working_folder: str | None = None  # if it has called os.chdir
        self._source = plugin.path and plugin.path.resolve()
        self._modules = PluginModules(self._source.parent) if self._source else None
        self._frozen_at: PluginSnapshot | None = None
        target = plugin.given or self._find()
        if plugin.arguments:
            self._check_arguments(target)
            target = partial(target, **plugin.arguments.values())
        is_class = plugin.role.method is not None
        self._target: Any = self._guarded(f"in {self.name}(seed)", target, seed) if is_class else target

    def call(self, *arguments: Any) -> Any:
        """Calls the function, or the method that its role names."""
        role = self.plugin.role
        target = getattr(self._target, role.method) if role.method else self._target
        return self._guarded(f"in {self.callee}({role.parameters})", target, *arguments, is_move=True)

    def listed(self, answer: Iterable[Any], most: int) -> list[Any]:
        """The first items of an answer. A generator runs the plug-in's code only now."""
        if isinstance(answer, list | tuple):
            return list(answer[:most])
        where = f"in {self.callee}({self.plugin.role.parameters})"
        items: list[Any] = self._guarded(where, lambda: list(islice(answer, most)), is_move=True)
        return items

    def end_round(self, result: object) -> None:
        """A player or a team need not have this method. A frozen one forgets the round instead."""
        if self._frozen_at:
            self._guarded("as its state was restored", self._frozen_at.restore)
        elif method := getattr(self._target, "end_round", None):
            self._guarded(f"in {self.name}.end_round(result)", method, result)

    def snapshot(self) -> "PluginSnapshot":
        from preyground.plugins.snapshots import (
            PluginSnapshot,  # it imports numpy, which `--help` does not need
        )

        modules = list(self._modules.loaded.values()) if self._modules else []
        snapshot: PluginSnapshot = self._guarded(
            "as its state was saved", PluginSnapshot, self._target, modules
        )
        return snapshot

    def freeze(self, snapshot: "PluginSnapshot", seed: int) -> None:
        """From now on every round starts from `snapshot`, with the random generators that `seed` gives."""
        snapshot.take_generators(LoadedPlugin(self.plugin, seed).snapshot())
        if snapshot.size > _LARGE_STATE_BYTES:
            gc.collect()  # modules are reference cycles, so those of earlier runs would pile up
        self._frozen_at = snapshot
        self._guarded("as its state was restored", snapshot.restore)

    def close(self) -> None:
        """Lets go of the instance, whose `__del__` may print."""
        self._target = None

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy shares the plug-in's modules."""
        twin = memo[id(self)] = object.__new__(type(self))
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """Pickle finds a file's classes only while its modules are installed."""
        if not self._modules:
            return vars(self)
        with self._modules:
            return vars(self) | {"_target": pickle.dumps(self._target)}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        if self._modules:
            self._find()
            self._target = self._guarded("as it was unpickled", pickle.loads, self._target)

    @property
    def callee(self) -> str:
        return ".".join(filter(None, [self.name, self.plugin.role.method]))

    def bad_answer(self, answer: str, remedy: str) -> UserError:
        where = f" in '{self.plugin.path}'" if self.plugin.path else ""
        return UserError(f"{self.callee}{where} returned {answer}. {remedy}")

    def _find(self) -> Any:
        assert self._modules
        role, module = self.plugin.role, self._guarded("as it was loaded", self._modules.load, self._source)
        fitting = {name: each for name, each in vars(module).items() if _can_serve(each, role)}
        if self.name in fitting:
            return fitting[self.name]
        own = [name for name, each in fitting.items() if role.method or _is_defined_in(each, module)]
        if self.name == ANY_NAME:
            defined = [name for name in own if _is_defined_in(fitting[name], module)]
            chosen = [role.usual_name] if role.usual_name in fitting else defined
            if len(chosen) == 1:
                self.name = chosen[0]
                return fitting[self.name]
            found = f"several classes ({', '.join(chosen)})" if chosen else "no class"
            raise UserError(
                f"'{self.plugin.path}' has {found} with a method {role.method}. Name one {role.usual_name}."
            )
        lack = f"class {self.name} with a method {role.method}" if role.method else f"function {self.name}"
        remedy = f"It has {', '.join(own)}." if own else "Add one."
        raise UserError(f"'{self.plugin.path}' has no {lack}({role.parameters}). {remedy}")

    def _check_arguments(self, target: Callable[..., Any]) -> None:
        signature = inspect.signature(target)
        try:
            # The first parameter takes the seed, or an objective's stats. A wrong key is the likelier fault.
            signature.bind_partial(None, **self.plugin.arguments.values())
            signature.bind(None, **self.plugin.arguments.values())
        except TypeError as error:
            raise UserError(
                f"The {self.plugin.role.noun} '{self.plugin}' cannot be called so: {error}. "
                f"Its parameters are ({', '.join(signature.parameters)}), and Preyground gives the first."
            ) from None

    def _guarded(
        self, where: str, function: Callable[..., Any], *arguments: Any, is_move: bool = False
    ) -> Any:
        timer = CALL_TIMER.get() if self.plugin.role in (PLAYER, OPPONENTS) else None
        try:
            with self._modules or nullcontext(), timer(self.plugin, is_move) if timer else nullcontext():
                return self._call_in_working_folder(function, arguments)
        except TooSlowError as error:
            code = getattr(function, "__code__", None)
            place = f"\n  {code.co_filename}, line {code.co_firstlineno}" if code else ""
            raise UserError(
                f"The {self.plugin.role.noun} '{self.plugin.path}' {error} {where}.{place}"
            ) from None
        except BaseException as error:
            if not self._source:
                raise
            if isinstance(error, KeyboardInterrupt):  # the line helps to find a loop that never ends
                place = self._place(error, self._source.parent)
                with suppress(OSError, ValueError):
                    print(printable(f"Interrupted {where}.{place}"), file=sys.stderr)
                raise
            said = error.msg if isinstance(error, SyntaxError) else _words_of(error)
            raise UserError(
                f"The {self.plugin.role.noun} '{self.plugin.path}' raised {type(error).__name__} {where}: "
                f"{said}{self._place(error, self._source.parent)}"
            ) from None

    def _call_in_working_folder(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """If the plug-in calls os.chdir, the paths on the command line must not move with it."""
        ours = os.getcwd()  # noqa: PTH109 (Path.cwd is slow enough to show in every step)
        if self._working_folder:
            os.chdir(self._working_folder)
        try:
            return function(*arguments)
        finally:
            theirs = os.getcwd()  # noqa: PTH109
            self._working_folder = None if theirs == ours else theirs
            if self._working_folder:
                os.chdir(ours)

    def _place(self, error: BaseException, folder: Path) -> str:
        """The plug-in's own line that is nearest the fault."""
        if isinstance(error, SyntaxError) and error.filename and is_file(Path(error.filename)):
            return f"\n  {error.filename}, line {error.lineno}: {(error.text or '').strip()}"
        this_file = _signatures.__code__.co_filename  # in the download, `__file__` names the bytecode
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != this_file]
        own = [f for f in frames if Path(f.filename).is_relative_to(folder)]
        own = [f for f in own if not f.filename.startswith((*LIBRARIES, _PACKAGE))] or own
        if own:
            return f"\n  {own[-1].filename}, line {own[-1].lineno}: {own[-1].line}"
        return f"\n  {_signatures(self.plugin.role)}" if isinstance(error, TypeError) and not frames else ""


def _can_serve(candidate: object, role: Role) -> bool:
    return callable(candidate) and (role.method is None or callable(getattr(candidate, role.method, None)))


def _is_defined_in(candidate: object, module: Any) -> bool:
    return bool(getattr(candidate, "__module__", None) == module.__name__)


def _signatures(role: Role) -> str:
    if role.method is None:
        return f"Give the function one parameter, {role.parameters}."
    return f"Give the class the methods __init__(self, seed) and {role.method}(self, {role.parameters})."


def _words_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return "(its message cannot be printed)"
