"""Leaderboards: a row for each user, kept so that no read or write grows with their number.

Each is two keys: `rows:<name>`, a hash of JSON rows, and `ranks:<name>`, a sorted set of scores.
The scores are negated there, so that the best come first and equal ones go by their ids, as text.
"""

import asyncio
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Generic, TypeVar

import msgspec

from tgbot.rules.clock import DAY
from tgbot.rules.top import Top
from tgbot.store.database import Database
from tgbot.store.documents import GAME_LIFETIME
from tgbot.store.keys import DAMAGE_COUNT, DAMAGED
from tgbot.store.pipelining import Argument

R = TypeVar("R")
ROWS, RANKS = "rows:", "ranks:"
MONTH_LIFETIME = 40 * DAY
ROWS_AT_ONCE = 1000
"""Lua cannot pass many more than this to one command."""


@dataclass(frozen=True, slots=True)
class Leaderboard(Generic[R]):
    kind: str
    group: int
    """The group's `lane`, which an upgrade to a supergroup does not change."""
    period: str
    row: type[R]
    """A dataclass with a `name`."""
    score: Callable[[R], float]
    """Higher is better. It may raise `ValueError` to reject a stored row as damaged."""
    lifetime: int
    """Seconds that it is kept after its last change."""
    is_on_a_card: bool = False
    """Whether a lasting message shows it, and must be edited when a row is forgotten."""

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.group}:{self.period}"


class Leaderboards:
    """A transaction's reads and writes of leaderboards. Reads include its own writes.

    A row that is written must not have changed since it was read, or the commit conflicts.
    A damaged row counts as missing, and is set aside when its user's next row replaces it.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._read: dict[tuple[str, int], bytes | None] = {}
        self._damaged: dict[tuple[str, int], bytes] = {}
        self._changed: dict[str, dict[int, Any]] = {}
        """By board and user: the new row, or None to remove it."""
        self._scored: dict[str, Leaderboard[Any]] = {}
        """The boards whose scores may have changed, as opposed to only their names."""

    def __len__(self) -> int:
        return sum(map(len, self._changed.values()))

    async def row(self, board: Leaderboard[R], user_id: int) -> R | None:
        if user_id in (own := self._own(board)):
            return own[user_id]
        if (place := (board.name, user_id)) not in self._read:
            self._read[place] = await self._call("HGET", ROWS + board.name, user_id)
        row = _decoded(board, stored := self._read[place])
        if stored and not row:
            self._damaged[place] = stored
        return row

    async def rows(self, board: Leaderboard[R], user_ids: Iterable[int]) -> dict[int, R]:
        """The rows of those users who have one."""
        user_ids = list(user_ids)
        found = await asyncio.gather(*(self.row(board, user_id) for user_id in user_ids))
        return {user_id: row for user_id, row in zip(user_ids, found, strict=True) if row}

    def put(self, board: Leaderboard[R], rows: Mapping[int, R]) -> None:
        self._scored[board.name] = board
        self._changed.setdefault(board.name, {}).update(rows)

    async def convert(self, board: Leaderboard[R], rows: Mapping[int, R], old_key: str) -> None:
        """Take the rows of an older format's document, and keep them no longer than it would be."""
        if rows:
            left = await self._call("TTL", old_key)
            lifetime = min(left, board.lifetime) if left > 0 else board.lifetime
            self.put(replace(board, lifetime=lifetime), rows)

    def remove(self, name: str, user_id: int) -> None:
        self._changed.setdefault(name, {})[user_id] = None

    async def rename(self, boards: Iterable[Leaderboard[Any]], user_id: int, name: str) -> None:
        boards = list(boards)
        rows = await asyncio.gather(*(self.row(board, user_id) for board in boards))
        for board, row in zip(boards, rows, strict=True):
            if row:
                self._changed.setdefault(board.name, {})[user_id] = replace(row, name=name)

    async def top(self, board: Leaderboard[R], count: int) -> Top[R]:
        own = self._own(board)
        found, total = await asyncio.gather(
            self._database.run("top", board.name, count + len(own), changes_only=()),
            self.count(board),
        )
        stored = {
            int(user_id): _decoded(board, text)
            for user_id, text in zip(found[::2], found[1::2], strict=True)
            if user_id.isdigit()
        }
        # The same order as in Redis, so that no row moves when this transaction commits.
        ranked = [(-board.score(r), str(user), r) for user, r in (stored | own).items() if r]
        return Top([row for *_, row in sorted(ranked)[:count]], total)

    async def count(self, board: Leaderboard[R], above: float = -math.inf) -> int:
        """How many rows have a score above that one."""
        own, key = self._own(board), RANKS + board.name
        stored, replaced = await asyncio.gather(
            self._call("ZCOUNT", key, "-inf", f"({-above}"),  # "(" leaves the bound itself out.
            self._call("ZMSCORE", key, "", *own),  # It needs one member, even if `own` has none.
        )
        gone = sum(score is not None and -float(score) > above for score in replaced)
        return int(stored) - gone + sum(board.score(row) > above for row in own.values() if row)

    async def repair(self, board: Leaderboard[R]) -> tuple[list[int], list[str]]:
        """Make the ranks agree with the rows. Returns the board's users, and a line on each fault.

        Unlike the other methods, it reads the whole board.
        """
        stored = await self._call("HGETALL", ROWS + board.name)
        ranked = await self._call("ZRANGE", RANKS + board.name, 0, -1, "WITHSCORES")
        scores = dict(zip(ranked[::2], map(float, ranked[1::2]), strict=True))
        users, troubles = [*self._own(board)], []
        for member in filter(bytes.isdigit, stored | scores):
            self._read[board.name, user_id := int(member)] = stored.get(member)
            if not (row := await self.row(board, user_id)):
                self.remove(board.name, user_id)
                troubles.append(f"has no readable row for user {user_id} in {board.name}")
                continue
            users.append(user_id)
            if -board.score(row) != scores.get(member):
                self.put(board, {user_id: row})
                troubles.append(f"has the wrong rank for user {user_id} in {board.name}")
        return users, troubles

    def guards(self) -> Iterator[tuple[str, str, Argument, Argument]]:
        for (name, user_id), stored in self._read.items():
            if user_id in self._changed.get(name, ()):
                yield "HGET", ROWS + name, user_id, stored or b""

    def writes(self) -> Iterator[tuple[Argument, ...]]:
        for (name, user_id), stored in self._damaged.items():
            if user_id in self._changed.get(name, ()):
                yield "SET", f"{DAMAGED}{ROWS}{name}:{user_id}", stored, "EX", GAME_LIFETIME
                yield "INCR", DAMAGE_COUNT
        for name, changes in self._changed.items():
            for user_id in (user_id for user_id, row in changes.items() if row is None):
                yield from (("HDEL", ROWS + name, user_id), ("ZREM", RANKS + name, user_id))
            if rows := [(user_id, row) for user_id, row in changes.items() if row]:
                yield from _writes_of(name, rows, self._scored.get(name))

    def clear(self) -> None:
        for each in (self._read, self._damaged, self._changed, self._scored):
            each.clear()

    def _own(self, board: Leaderboard[R]) -> dict[int, R | None]:
        return self._changed.get(board.name, {})

    async def _call(self, command: str, key: str, *arguments: Argument) -> Any:
        return await self._database.pipelined(command, self._database.prefix + key, *arguments)


def _writes_of(
    name: str, rows: list[tuple[int, R]], scored: Leaderboard[R] | None
) -> Iterator[tuple[Argument, ...]]:
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        texts: list[tuple[Argument, ...]] = [(user, msgspec.json.encode(row)) for user, row in some]
        yield "HSET", ROWS + name, *chain.from_iterable(texts)
        if scored:
            scores = ((-scored.score(row), user) for user, row in some)
            yield "ZADD", RANKS + name, *chain.from_iterable(scores)
    if scored:
        yield from (("EXPIRE", prefix + name, scored.lifetime) for prefix in (ROWS, RANKS))


def _decoded(board: Leaderboard[R], stored: bytes | None) -> R | None:
    try:
        board.score(row := msgspec.json.decode(stored or b"", type=board.row))
    except (ValueError, OverflowError):
        return None
    return row
