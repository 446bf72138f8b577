"""Helpers for a group's leaderboards: limiting their size, and renaming or removing a user."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from heapq import nlargest
from typing import Any, TypeVar

Row = TypeVar("Row")

MAX_ROWS, SAFE_ROWS = 2000, 100


def trim(table: dict[int, Row], merit: Callable[[Row], tuple[float, ...]]) -> None:
    """Cut a table to `MAX_ROWS`, oldest entries first, but keep the best `SAFE_ROWS`."""
    if (surplus := len(table) - MAX_ROWS) > 0:
        safe = set(nlargest(SAFE_ROWS, table, key=lambda user_id: merit(table[user_id])))
        for user_id in [each for each in table if each not in safe][:surplus]:
            del table[user_id]


def rewrite_in(tables: Iterable[dict[int, Any]], user_id: int, name: str | None) -> bool:
    """Rename a user's rows, or delete them if `name` is None. Returns whether there were any."""
    listing = [table for table in tables if user_id in table]
    for table in listing:
        if name is None:
            del table[user_id]
        else:
            table[user_id] = replace(table[user_id], name=name)
    return bool(listing)
