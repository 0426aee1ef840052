"""Gives each plug-in its own modules, so that two bots may each have a util.py.

Python has one table of modules, `sys.modules`. A plug-in's modules, and its additions to `sys.path`, are put
there while it runs and taken out afterwards. So `importlib` and `pickle` find them, and no other code does.
The standard library and installed packages are shared by all.
"""

import builtins
import os
import pkgutil
import site
import sys
import sysconfig
from collections.abc import Sequence
from importlib import machinery
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import RLock
from types import CodeType, ModuleType
from typing import Any, Final, Self

from preyground.errors import IS_DOWNLOAD

# They may lie below the plug-in's folder, as a project's .venv does.
LIBRARIES: Final = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    *(path for path in site.getsitepackages() if path.endswith("-packages")),
    site.getusersitepackages(),
    *[sys.prefix] * IS_DOWNLOAD,
)

_lock: Final = RLock()  # in a window, a learner runs in a thread of its own
_running: Final[list["PluginModules"]] = []  # the last one's modules are installed


class PluginModules:
    """The modules of one loaded plug-in. They can be imported inside `with`."""

    def __init__(self, folder: Path) -> None:
        self.loaded: dict[str, ModuleType] = {}
        self._folder = str(folder)
        self._names_in_folder = {
            module.name for module in pkgutil.iter_modules([self._folder]) if not _is_library(module.name)
        }
        self._path_front: list[str] = []
        self._path_back = [self._folder]
        self._outer_path: list[str] = []
        self._outer_names: set[str] = set()
        self._clashes: list[str] = []  # the names of outer modules that its own take the place of
        self._hidden: dict[str, ModuleType] = {}
        self._outer_count = self._inner_count = 0  # sizes of sys.modules: they show that nothing was imported
        self._is_importing = False
        self.builtins = vars(builtins) | {"__import__": self._import}
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)

    def load(self, path: Path) -> ModuleType:
        """Runs the plug-in's own file. Call it inside `with`."""
        name = f"preyground_plugin_{path.stem}"
        spec = spec_from_file_location(name, path, loader=_SourceLoader(name, str(path), self))
        assert spec
        assert spec.loader
        module = sys.modules[name] = self.loaded[name] = module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def find_spec(self, name: str, path: Sequence[str] | None) -> machinery.ModuleSpec | None:
        if name.partition(".")[0] not in self._names_in_folder:
            return None
        spec = machinery.PathFinder.find_spec(name, path or [self._folder])
        if spec and isinstance(spec.loader, machinery.SourceFileLoader):
            spec.loader = _SourceLoader(name, spec.loader.path, self)
        return spec

    def __enter__(self) -> None:
        with _lock:
            if _running:
                _running[-1]._uninstall()
            _running.append(self)
            self._install()

    def __exit__(self, *_: object) -> None:
        with _lock:
            _running[-1]._uninstall()
            # Another thread's plug-in may have started since this one did.
            del _running[-1 - _running[::-1].index(self)]
            if _running:
                _running[-1]._install()

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return PluginModules, (Path(self._folder),)

    def _import(self, *arguments: Any, **keywords: Any) -> ModuleType:
        """The plug-in's `import` statement, which its threads may run between our calls."""
        if self._is_importing:
            return builtins.__import__(*arguments, **keywords)
        with _lock, self:
            self._is_importing = True
            try:
                return builtins.__import__(*arguments, **keywords)
            finally:
                self._is_importing = False

    def _install(self) -> None:
        if len(sys.modules) != self._outer_count:
            self._outer_names, self._outer_count = set(sys.modules), len(sys.modules)
            # What the calling script has itself imported from this folder stays shared with it.
            clashing = {
                name
                for name in self._outer_names & (self._names_in_folder | self.loaded.keys())
                if name in self.loaded or _folder_of(sys.modules[name]) != self._folder
            }
            self._clashes = [name for name in self._outer_names if name.partition(".")[0] in clashing]
            self._outer_names.difference_update(self._clashes)
        self._hidden = {name: sys.modules.pop(name) for name in self._clashes if name in sys.modules}
        sys.modules.update(self.loaded)
        self._inner_count = len(sys.modules)
        self._outer_path = sys.path[:]
        sys.path[:] = self._path_front + self._outer_path + self._path_back

    def _uninstall(self) -> None:
        if sys.path != self._path_front + self._outer_path + self._path_back:
            self._keep_new_path_entries()
        sys.path[:] = self._outer_path
        if len(sys.modules) != self._inner_count:
            self._keep_new_modules()
        for name in self.loaded:
            sys.modules.pop(name, None)
        sys.modules.update(self._hidden)

    def _keep_new_path_entries(self) -> None:
        """An entry that a library added for itself stays for everyone."""
        outer = self._outer_path
        start = next((sys.path.index(each) for each in outer if each in sys.path), 0)
        outer += [each for each in sys.path if each not in outer and str(each).startswith(LIBRARIES)]
        self._path_front = sys.path[:start]
        self._path_back = [each for each in sys.path[start:] if each not in outer]

    def _keep_new_modules(self) -> None:
        new = {name: module for name, module in sys.modules.copy().items() if name not in self._outer_names}
        folders = {self._folder, *map(os.path.realpath, self._path_front + self._path_back)}
        own = {
            name
            for name, module in new.items()
            if "." not in name and _folder_of(module) in folders and not _is_library(name)
        }
        self.loaded |= {name: module for name, module in new.items() if name.partition(".")[0] in own}


def is_plugin_running() -> bool:
    return bool(_running)


class _Finder:
    """First in `sys.meta_path`, so that a module beside the plug-in comes before one beside the script."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> machinery.ModuleSpec | None:
        return next((modules.find_spec(name, path) for modules in _running[-1:]), None)


class _SourceLoader(machinery.SourceFileLoader):
    def __init__(self, name: str, path: str, modules: PluginModules) -> None:
        super().__init__(name, path)
        self._modules = modules

    def get_code(self, fullname: str) -> CodeType:
        """From the source each time: cached bytecode misses an edit made within the second."""
        return self.source_to_code(self.get_data(self.path), self.path)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._modules.builtins
        super().exec_module(module)


def _is_library(name: str) -> bool:
    """A file beside a plug-in, such as a bot named random.py, never takes the place of one of these."""
    if name in sys.stdlib_module_names or name in ("preyground", "__main__", "__mp_main__"):
        return True
    spec = machinery.PathFinder.find_spec(name, LIBRARIES)
    return bool(spec and spec.origin)


def _folder_of(module: object) -> str | None:
    """The entry of `sys.path` in which a top-level module or package was found."""
    fields = getattr(module, "__dict__", {})
    place = next(iter(fields.get("__path__") or ()), None) or fields.get("__file__")
    return os.path.realpath(Path(place).parent) if isinstance(place, str) else None
