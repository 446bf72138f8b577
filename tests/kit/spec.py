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
    origin, arguments = _parts(expected)
    wrong = [f"{where} is not of its type"]
    if origin is Annotated:
        return _with_value(value, arguments[0], where)
    if origin in (Union, UnionType):
        if value is not None and type(value) in arguments:
            return []
        options = (option for option in arguments if option is not NoneType)
        nearest = None
        for option in options:
            if not (problems := _with_value(value, option, where)):
                return []
            nearest = min(nearest or problems, problems, key=len)
        return nearest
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
    known, required = fields
    problems = [f"{where} lacks {name}" for name in required if name not in value]
    for name, each in value.items():
        if name in known:
            problems += _with_value(each, known[name], f"{where}.{name}")
        else:
            problems.append(f"{where} has no field {name}")
    return problems


_PARTS = {}


def _parts(expected):
    """By identity, since hashing a large union costs more than taking it apart."""
    if id(expected) not in _PARTS:
        _PARTS[id(expected)] = expected, get_origin(expected), get_args(expected)
    return _PARTS[id(expected)][1:]


@cache
def _fields(model):
    """Each field's type, and those required. Constants count, though aiogram fills them in."""
    hints = get_type_hints(model, localns=vars(types) | {"Bot": Bot, "Default": Default})
    known, required = {}, []
    for name, field in model.model_fields.items():
        if not (field.json_schema_extra or {}).get("deprecated"):
            known[field.alias or name] = hints[name]
            if field.is_required() or get_origin(hints[name]) is Literal:
                required.append(field.alias or name)
    return known, required
