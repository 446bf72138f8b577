"""Checks Bot API traffic against a machine-readable copy of the reference, if one is at hand."""

import json
import os
from functools import cache
from pathlib import Path

BESIDE_THE_CHECKOUT = Path(__file__).parents[3] / "shared" / "data" / "bot-api.json"
SCALARS = {"String": str, "Integer": int, "Boolean": bool, "Float": float, "InputFile": bytes}


@cache
def reference():
    path = Path(os.environ.get("BOT_API_SPEC", BESIDE_THE_CHECKOUT))
    return json.loads(path.read_text()) if path.is_file() else None


def problems_with_call(call):
    if not reference():
        return []
    method = reference()["methods"].get(call.method)
    if method is None:
        return [f"{call.method} is no method"]
    problems = _with_fields(call.parameters, method.get("fields", []), call.method)
    if call.result is not None:
        problems += _with_value(call.result, method["returns"], f"{call.method}'s result")
    return problems


def _with_fields(value, fields, where):
    known = {field["name"]: field for field in fields}
    problems = [f"{where} has no field {name}" for name in value if name not in known]
    for name, field in known.items():
        if name in value:
            problems += _with_value(value[name], field["types"], f"{where}.{name}")
        elif field["required"]:
            problems.append(f"{where} lacks {name}")
    return problems


def _with_value(value, types, where):
    return min((_with_type(value, name, where) for name in types), key=len)


def _with_type(value, name, where):
    wrong = [f"{where} is not {name}"]
    if name in SCALARS:
        return [] if type(value) is SCALARS[name] else wrong
    if name.startswith("Array of "):
        if not isinstance(value, list):
            return wrong
        return [
            p for item in value for p in _with_type(item, name.removeprefix("Array of "), where)
        ]
    shape = reference()["types"][name]
    if shape.get("subtypes"):
        return _with_value(value, shape["subtypes"], where)
    return _with_fields(value, shape.get("fields", []), where) if isinstance(value, dict) else wrong
