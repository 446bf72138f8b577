"""Keeps released Python names working after they move.

`moved.py` lists them. An import hook adds each to its old module, which it makes up if the file is
gone. A name is looked up only when it is used, so no layer comes to import one above it.
The bot uses none of these names, and always gives `Work` its subscribers.
"""

import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from tgbot.compat.moved import MOVED


def keep_released_names() -> None:
    sys.meta_path.insert(0, _Finder())


def standard_subscribers() -> Any:
    """For a `Work` made without any, as it was when use cases announced things themselves."""
    return resolve_name("tgbot.subscribers:SUBSCRIBERS")


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _GoneModule())
        spec.loader = _LivingModule(name, spec.origin)
        return spec


class _GoneModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        _add_moved_names(module)


class _LivingModule(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_moved_names(module)


class _MovedMethod:
    def __init__(self, target: str) -> None:
        self._target = target

    def __get__(self, instance: object, owner: type) -> Any:
        return resolve_name(self._target).__get__(instance, owner)


def _add_moved_names(module: ModuleType) -> None:
    moved = MOVED[module.__name__]

    def find(name: str) -> Any:
        if name in moved:
            return resolve_name(moved[name])
        if name == "__all__":  # For `import *`.
            return [each for each in (*vars(module), *moved) if each[0] != "_" and "." not in each]
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = find
    for name, target in moved.items():
        owner, _, method = name.rpartition(".")
        if owner:
            setattr(getattr(module, owner), method, _MovedMethod(target))
