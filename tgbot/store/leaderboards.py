"""Leaderboards: a row for each user, kept so that no read or write grows with their number.

Each is two keys: `rows:<name>`, a hash of JSON rows, and `ranks:<name>`, a sorted set of scores.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import msgspec

from tgbot.store.database import Argument, Database

R = TypeVar("R")
ROWS, RANKS = "rows:", "ranks:"


@dataclass(frozen=True, slots=True)
class Leaderboard(Generic[R]):
    kind: str
    group: int
    """The group's `lane`, which an upgrade to a supergroup does not change."""
    period: str
    row: type[R]
    """A dataclass with a `name`. It may raise `ValueError` to reject a stored row."""
    score: Callable[[R], float]
    lifetime: int
    """Seconds that it is kept after its last change."""

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.group}:{self.period}"


class Leaderboards:
    """A transaction's reads and writes of leaderboards. Reads include its own writes.

    A row that is written must not have changed since it was read, or the commit conflicts.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._read: dict[tuple[str, int], bytes | None] = {}
        self._changed: dict[tuple[str, int], tuple[Leaderboard[Any], Any] | None] = {}

    def __len__(self) -> int:
        return len(self._changed)

    async def row(self, board: Leaderboard[R], user_id: int) -> R | None:
        place = board.name, user_id
        if place in self._changed:
            change = self._changed[place]
            return change[1] if change else None
        if place not in self._read:
            key = self._database.prefix + ROWS + board.name
            self._read[place] = await self._database.pipelined("HGET", key, user_id)
        return _decoded(board, self._read[place])

    def put(self, board: Leaderboard[R], user_id: int, row: R) -> None:
        self._changed[board.name, user_id] = board, row

    def remove(self, name: str, user_id: int) -> None:
        self._changed[name, user_id] = None

    async def rename(self, boards: Iterable[Leaderboard[Any]], user_id: int, name: str) -> None:
        boards = list(boards)
        rows = await asyncio.gather(*(self.row(board, user_id) for board in boards))
        for board, row in zip(boards, rows, strict=True):
            if row:
                self.put(board, user_id, replace(row, name=name))

    async def top(self, board: Leaderboard[R], count: int) -> list[R]:
        """The best rows, best first."""
        own = self._own(board)
        found = await self._database.run("top", board.name, count + len(own))
        rows = {
            int(user_id): _decoded(board, stored)
            for user_id, stored in zip(found[::2], found[1::2], strict=True)
            if user_id.isdigit()
        }
        best = sorted(filter(None, (rows | own).values()), key=board.score, reverse=True)
        return best[:count]

    def guards(self) -> Iterator[tuple[str, str, Argument, Argument]]:
        for name, user_id in self._changed.keys() & self._read.keys():
            yield "HGET", ROWS + name, user_id, self._read[name, user_id] or b""

    def writes(self) -> Iterator[tuple[Argument, ...]]:
        lifetimes = {}
        for (name, user_id), change in self._changed.items():
            if change is None:
                yield from (("HDEL", ROWS + name, user_id), ("ZREM", RANKS + name, user_id))
            else:
                board, row = change
                yield "HSET", ROWS + name, user_id, msgspec.json.encode(row)
                yield "ZADD", RANKS + name, board.score(row), user_id
                lifetimes[name] = board.lifetime
        for name, seconds in lifetimes.items():
            yield from (("EXPIRE", prefix + name, seconds) for prefix in (ROWS, RANKS))

    def clear(self) -> None:
        self._read.clear()
        self._changed.clear()

    def _own(self, board: Leaderboard[R]) -> dict[int, R | None]:
        changes = self._changed.items()
        return {
            user: change and change[1] for (name, user), change in changes if name == board.name
        }


def _decoded(board: Leaderboard[R], stored: bytes | None) -> R | None:
    """A damaged row counts as missing, and is overwritten by its user's next result."""
    try:
        return msgspec.json.decode(stored, type=board.row) if stored else None
    except ValueError:
        return None
