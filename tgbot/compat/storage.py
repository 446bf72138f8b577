"""Released ways of using Redis that the bot has left: windows, a consumer group, an index."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from redis.exceptions import ResponseError

from tgbot.store.documents import GAME_LIFETIME
from tgbot.store.indexes import Index
from tgbot.store.queues import READ_AT_ONCE, Entry, Queue
from tgbot.store.sent import Sent
from tgbot.store.transaction import Transaction

NEW_ENTRIES = ">"


class Window(NamedTuple):
    """At most `size` sends in any `seconds`."""

    name: str
    size: int
    seconds: float


OVERALL, NEWS = Window("all", 30, 1.1), Window("news", 3, 0.125)


async def book(self: Sent, now: float, *windows: Window) -> list[float]:
    """Book a send in every window, or in none. Returns the seconds to wait for each."""
    words: list[str | int] = []
    for name, size, seconds in windows:
        words += name, size, round(seconds * 1000)
    return [ms / 1000 for ms in await self._database.run("pace", round(now * 1000), *words)]


async def read(self: Queue, cursors: Mapping[int, str], wait_ms: int) -> dict[int, list[Entry]]:
    """Per shard: new entries, or the unfinished ones after an id."""
    command, streams = self._database.command, [self._streams[shard] for shard in cursors]
    for stream in streams:
        with suppress(ResponseError):  # It is there already.
            await command("XGROUP", "CREATE", stream, "bot", 0, "MKSTREAM")
    words = "XREADGROUP", "GROUP", "bot", "owner", "COUNT", READ_AT_ONCE, "BLOCK", wait_ms
    return self._by_shard(await command(*words, "STREAMS", *streams, *cursors.values()))


def remember_played(self: Transaction, user_id: int, game_id: str) -> None:
    self.add_to(Index(f"played:{user_id}", GAME_LIFETIME), game_id)


async def take_played(self: Transaction, user_id: int) -> list[str]:
    """The oldest first. The list itself is deleted."""
    self.rewrite(f"played:{user_id}", None)
    return (await self.latest_in(Index(f"played:{user_id}", GAME_LIFETIME), 0))[::-1]
