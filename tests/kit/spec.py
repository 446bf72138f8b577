"""Checks Bot API traffic against aiogram's types, which are generated from the reference.

The bot does not use aiogram, so this is a second opinion. Its models are read as a schema and not
used to validate, since they convert wrong types and allow unknown fields.
"""

from datetime import datetime, timedelta
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints
from unittest.mock import patch

from pydantic import BaseModel

# Building aiogram's validators takes ten seconds, and only its annotations are read.
with patch.object(BaseModel, "model_rebuild"):
    from aiogram import Bot, methods, types
    from aiogram.client.default import Default

METHODS = {
    method.__api_method__: method
    for method in (getattr(methods, name) for name in methods.__all__)
    if isinstance(getattr(method, "__api_method__", None), str)
}
ON_THE_WIRE = {datetime: int, timedelta: int, types.InputFile: bytes}


def problems_with_call(call):
    method = METHODS.get(call.method)
    if method is None:
        return [f"{call.method} is no method"]
    problems = _with_value(call.parameters, method, call.method)
    if call.result is not None:
        problems += _with_value(call.result, method.__returning__, f"{call.method}'s result")
    return problems


def _with_value(value, expected, where):
    if type(value) is expected:
        return []
    origin, arguments = get_origin(expected), get_args(expected)
    wrong = [f"{where} is not {getattr(expected, '__name__', expected)}"]
    if origin is Annotated:
        return _with_value(value, arguments[0], where)
    if origin in (Union, UnionType):
        if value is not None and type(value) in arguments:
            return []
        options = (option for option in arguments if option is not NoneType)
        return min((_with_value(value, option, where) for option in options), key=len)
    if origin is Literal:
        return [] if value in arguments else wrong
    if origin is list:
        if not isinstance(value, list):
            return wrong
        return [problem for item in value for problem in _with_value(item, arguments[0], where)]
    if issubclass(expected, BaseModel):
        return _with_fields(value, _fields(expected), where) if isinstance(value, dict) else wrong
    return [] if type(value) is ON_THE_WIRE.get(expected, expected) else wrong


def _with_fields(value, fields, where):
    problems = [f"{where} has no field {name}" for name in value if name not in fields]
    for name, (expected, is_required) in fields.items():
        if name in value:
            problems += _with_value(value[name], expected, f"{where}.{name}")
        elif is_required:
            problems.append(f"{where} lacks {name}")
    return problems


@cache
def _fields(model):
    """Less those that the reference has dropped. A constant is required, though aiogram has it."""
    hints = get_type_hints(model, localns=vars(types) | {"Bot": Bot, "Default": Default})
    return {
        field.alias or name: (
            hints[name],
            field.is_required() or get_origin(hints[name]) is Literal,
        )
        for name, field in model.model_fields.items()
        if not (field.json_schema_extra or {}).get("deprecated")
    }
