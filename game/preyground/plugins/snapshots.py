"""Saves a plug-in's state and puts it back, so that it can be tested without going on learning."""

import io
import pickle
import random
from abc import ABCMeta
from collections.abc import Iterable
from contextlib import suppress
from types import MemberDescriptorType, MethodType, ModuleType
from typing import Any, Final

import numpy as np

_RANDOM_GENERATORS: Final = (random.Random, np.random.Generator, np.random.RandomState)

Variables = dict[tuple[int, str], Any]  # by the number of their owner, and their name


class PluginSnapshot:
    """The attributes of a plug-in's instance, and the variables of its modules and their classes.

    Random generators are not copied, or every restored game would draw the same numbers. Nor is what cannot
    be pickled, such as an open file.
    """

    def __init__(self, instance: object, modules: Iterable[ModuleType]) -> None:
        sources = [module for module in modules if str(vars(module).get("__file__")).lower().endswith(".py")]
        classes = [
            each
            for module in sources
            for each in vars(module).values()
            if type(each) in (type, ABCMeta) and each.__module__ == module.__name__
        ]
        self._owners = [instance, *sources, *classes]
        variables = self._variables()
        self._names = set(variables)
        if not self._save(variables):
            self._save({key: value for key, value in variables.items() if self._save({key: value})})

    @property
    def size(self) -> int:
        """In bytes."""
        return len(self._pickled)

    def has_same_state(self, other: "PluginSnapshot") -> bool:
        return self._pickled == other._pickled and self._identities == other._identities

    def take_generators(self, other: "PluginSnapshot") -> None:
        """From now on, `restore` gives the plug-in the other's random generators in place of its own."""
        for kind in _RANDOM_GENERATORS:
            places = [place for place, each in enumerate(self._shared) if isinstance(each, kind)]
            theirs = [each for each in other._shared if isinstance(each, kind)]
            for place, generator in zip(places, theirs, strict=False):
                self._shared[place] = generator

    def restore(self) -> None:
        """In place, so that closures and other modules that refer to the instance see the restored state."""
        current = self._variables()
        for number, name in current.keys() - self._names:
            if not isinstance(current[number, name], ModuleType):  # a package's lazily imported module stays
                _base_of(self._owners[number]).__delattr__(self._owners[number], name)
        for (number, name), value in self._load().items():
            if (number, name) not in current or current[number, name] is not value:
                _base_of(self._owners[number]).__setattr__(self._owners[number], name, value)

    def _variables(self) -> Variables:
        return {
            (number, name): value
            for number, owner in enumerate(self._owners)
            for name, value in _attributes(owner).items()
            if not name.startswith("__")
        }

    def _save(self, variables: Variables) -> bool:
        """Returns whether they can be read back."""
        pickler = _Pickler(file := io.BytesIO(), self._owners[0])
        try:
            pickler.dump(variables)
            self._pickled, self._shared = file.getvalue(), pickler.shared
            self._load()
        except Exception:  # a user's object may raise anything
            return False
        self._identities = [id(each) for each in self._shared]
        return True

    def _load(self) -> Variables:
        variables: Variables = _Unpickler(io.BytesIO(self._pickled), self._shared).load()
        return variables


def _base_of(owner: object) -> Any:
    """The class whose `__setattr__` bypasses the owner's own, which a frozen dataclass has."""
    return type if isinstance(owner, type) else object


def _attributes(owner: object) -> dict[str, Any]:
    found = dict(getattr(owner, "__dict__", {}))
    for base in type(owner).__mro__:
        for name, slot in vars(base).items() if "__slots__" in vars(base) else ():
            if isinstance(slot, MemberDescriptorType):
                with suppress(AttributeError):
                    found[name] = slot.__get__(owner)
    return found


def _shared_object(place: int) -> Any:
    """Stands in a pickle for an object that was not copied. `_Unpickler` replaces it."""


class _Pickler(pickle.Pickler):
    """Pickling is several times as quick as `copy.deepcopy`, and a restore follows every round."""

    def __init__(self, file: io.BytesIO, instance: object) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.shared: list[Any] = []
        self._instance = instance

    def reducer_override(self, value: Any) -> Any:
        if value is _shared_object or (value is not self._instance and _is_copied(value)):
            return NotImplemented
        self.shared.append(value)
        return _shared_object, (len(self.shared) - 1,)


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, shared: list[Any]) -> None:
        super().__init__(file)
        self._shared = shared

    def find_class(self, module: str, name: str) -> Any:
        return self._shared.__getitem__  # every other function and class is among the shared objects


def _is_copied(value: object) -> bool:
    if isinstance(value, MethodType):
        return True
    is_code = isinstance(value, type | ModuleType) or hasattr(type(value), "__get__")
    if is_code or type(value) is object or isinstance(value, _RANDOM_GENERATORS):
        return False
    try:
        return not isinstance(value.__reduce_ex__(pickle.HIGHEST_PROTOCOL), str)  # a name means a singleton
    except Exception:
        return False
