"""The public Python names of `tgbot`, and whether calls written for an earlier list still fit.

`python -m tests.released.names` adds the present names to the list. Run it at a release.
"""

import ast
import importlib
import inspect
import json
import pkgutil
from enum import Enum
from pathlib import Path

import tgbot

LIST = Path(__file__).parents[1] / "data" / "released-names.jsonl"
PLAIN = (bool, int, float, str, type(None))
REQUIRED, COMPUTED = "required", "computed"


def released():
    return dict(map(json.loads, LIST.read_text().splitlines()))


def present():
    for info in pkgutil.walk_packages(tgbot.__path__, "tgbot."):
        if "._" not in info.name and not info.name.startswith("tgbot.compat"):
            module = importlib.import_module(info.name)
            yield info.name, {}
            yield from _within(module, ast.parse(inspect.getsource(module)), f"{info.name}:")


def _within(owner, tree, prefix):
    for node in tree.body:
        for target in getattr(node, "targets", [getattr(node, "target", node)]):
            for bound in getattr(target, "elts", [target]):
                name = getattr(bound, "name", None) or getattr(bound, "id", "_")
                if not name.startswith("_") and hasattr(owner, name):
                    is_code = bound is node
                    yield prefix + name, describe(getattr(owner, name), is_code=is_code)
                    if isinstance(node, ast.ClassDef):
                        yield from _within(getattr(owner, name), node, f"{prefix}{name}.")


def describe(thing, *, is_code=True):
    """What a caller relies on. A constant's value is tuning, but a member's value is stored."""
    if isinstance(thing, Enum):
        return {"value": thing.value} if isinstance(thing, str) else {}
    if not (is_code and callable(thing)) or (inspect.isclass(thing) and issubclass(thing, Enum)):
        return {}
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # An exception that adds nothing to the built-in one.
        return {}
    return {
        "async": inspect.iscoroutinefunction(thing),
        "takes": [[each.name, each.kind.name, _default(each)] for each in parameters],
    }


def _default(parameter):
    if parameter.default is parameter.empty:
        return COMPUTED if parameter.kind.name.startswith("VAR_") else REQUIRED
    is_version = parameter.name == "format"
    return (
        repr(parameter.default) if type(parameter.default) in PLAIN and not is_version else COMPUTED
    )


def breaks(then, thing):
    """Each way in which `thing` fails a program written for the description `then`."""
    now = describe(thing)
    for trait in then.keys() & {"value", "async"}:
        if now.get(trait) != then[trait]:
            yield f"its {trait} was {then[trait]} and is {now.get(trait)}"
    if "takes" not in then or "takes" not in now:
        return
    signature, old = inspect.signature(thing), then["takes"]
    in_order = [name for name, kind, _ in old if kind.startswith("POSITIONAL")]
    if list(signature.parameters)[: len(in_order)] != in_order:
        yield f"its first arguments were {in_order}"
    named = {
        name: default for name, kind, default in old if "KEYWORD" in kind and "VAR" not in kind
    }
    calls = [
        (in_order, [name for name in named if name not in in_order]),
        ([], [name for name, default in named.items() if default == REQUIRED]),
    ]
    for by_position, by_name in calls:
        try:
            signature.bind(*by_position, **dict.fromkeys(by_name))
        except TypeError as error:
            yield str(error)
    for name, kind, default in old:
        if kind.startswith("VAR_") and kind not in [kind for _, kind, _ in now["takes"]]:
            yield f"it no longer takes *{name}"
        changed = [new for same, _, new in now["takes"] if same == name and new != default]
        if changed and default not in (REQUIRED, COMPUTED):
            yield f"the default of {name} was {default} and is {changed[0]}"


if __name__ == "__main__":
    names = dict(present()) | (released() if LIST.exists() else {})
    LIST.write_text("".join(json.dumps(row) + "\n" for row in sorted(names.items())))
