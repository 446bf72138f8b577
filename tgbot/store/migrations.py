"""Upgrading a value stored in an earlier format, one version at a time."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from tgbot.store.database import FORMAT, NewerData

Fields = dict[str, Any]
Migrations = Mapping[int, Callable[[Fields], None]]
"""For each format, the function that upgrades a value to the next format, in place.

Each works on plain JSON and calls no other code of the bot, so that later changes cannot break it.
"""


def up_to_date(migrations: Migrations, key: str, stored: bytes, version: int) -> bytes:
    """The value in the present format. Raises `NewerData`, or `ValueError` if it is damaged."""
    if version == FORMAT:
        return stored
    if version > FORMAT:
        raise NewerData(key, version)
    if version < 1:
        raise ValueError(f"there is no format {version}")
    fields = msgspec.json.decode(stored, type=dict)
    try:
        for older in range(version, FORMAT):
            if migrate := migrations.get(older):
                migrate(fields)
    except (LookupError, TypeError, AttributeError):
        raise ValueError(f"not a value of format {version}") from None
    return msgspec.json.encode(fields)
