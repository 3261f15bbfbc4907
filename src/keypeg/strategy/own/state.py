"""Whether a user's function keeps notes between calls, so that the order of the calls matters."""

import functools
import hashlib
import pickle
import random
import sys
import time
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from keypeg.rules import Board, Code

_NO_NOTES = (Board, Code, random.Random, np.random.Generator, np.random.RandomState)
_PYTHONS = ("__", "_abc_")  # how the names of its own records in a class begin
_WRAPPERS = (staticmethod, classmethod, type(functools.cache(int)))


class StateWatch:
    """Compares all that `function` can reach with what that was before its first call."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._first = function, _digest(function)
        self._started, self._spent, self._calls = time.monotonic(), 0.0, 0

    def unchanged(self) -> bool:
        """After a call. A table can be slow, so later looks get a twentieth of the time."""
        now, self._calls = time.monotonic(), self._calls + 1
        if self._first and (self._calls <= 5 or self._spent < (1 + now - self._started) / 20):
            if _digest(self._function) != self._first:
                self._first = None
            self._spent += time.monotonic() - now
        return self._first is not None


def _digest(function: Callable[..., Any]) -> bytes | None:
    """None if it holds something that cannot be looked into, such as a generator."""
    digest = hashlib.blake2b()
    try:
        _Contents(SimpleNamespace(write=digest.update)).dump(function)
    except Exception:
        return None
    return digest.digest()


class _Contents(pickle.Pickler):
    """Pickle names a function, a class or a module. This looks inside those that the user wrote."""

    def reducer_override(self, value: Any) -> Any:
        inside: object = None
        if value is int:
            return NotImplemented
        if isinstance(value, FunctionType):
            if _is_users(value.__globals__):
                cells = [cell.cell_contents for cell in value.__closure__ or ()]
                used = [value.__globals__.get(name) for name in _names(value.__code__)]
                inside = used, cells, value.__defaults__, value.__kwdefaults__, vars(value)
            else:
                inside = getattr(value, "__wrapped__", None)
        elif isinstance(value, type | ModuleType):
            home = sys.modules.get(value.__module__) if isinstance(value, type) else value
            if home is None or _is_users(vars(home)):
                own = vars(value).items()
                inside = [
                    part for name, part in own if callable(part) or not name.startswith(_PYTHONS)
                ]
                inside = inside, getattr(value, "__bases__", None)
        elif isinstance(value, _WRAPPERS):
            inside = value.__wrapped__  # a cache changes no result
        elif isinstance(value, property):
            inside = value.fget
        elif not isinstance(value, _NO_NOTES):
            return NotImplemented
        return int, (id(value),), inside


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _is_users(module: dict[str, Any]) -> bool:
    package = str(module.get("__name__")).partition(".")[0]
    installed = "-packages" in str(module.get("__file__"))
    return not (installed or package == "keypeg" or package in sys.stdlib_module_names)
