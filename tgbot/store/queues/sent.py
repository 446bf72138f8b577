"""The sender's state in Redis: message ids, refused edits, uploads and the shared rate limit."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from tgbot.rules.clock import DAY
from tgbot.store.database import Database
from tgbot.store.pipelining import Argument
from tgbot.store.queues.messages import Rewrite

CARD_LIFETIME = 2 * DAY
PICTURE_LIFETIME = 30 * DAY
LIVE_LIFETIME = 30 * DAY
"""How long live message ids are kept: longer than any turn, however long the quiet hours."""
OWED_LIFETIME = 7 * DAY
MOST_LIVE = 20
"""The most live messages remembered per name and chat. Older ones have scrolled out of sight."""


def card_key(chat: int, name: str) -> str:
    return f"card:{chat}:{name}"


def owed_key(chat: int) -> str:
    return f"chat:{chat}:owed"


def read_owed(fields: Iterable[tuple[bytes, bytes]]) -> dict[int, Rewrite]:
    owed = {}
    for message_id, body in fields:
        with suppress(ValueError):  # Skip a damaged entry; the key will expire.
            owed[int(message_id)] = msgspec.json.decode(body, type=Rewrite)
    return owed


class Panel(NamedTuple):
    """A member's ephemeral message in a group."""

    id: int
    shows: str
    """The live name of the screen that the panel shows, if it has one."""


class Delivered(NamedTuple):
    newest: int
    """The id of the last message that the bot sent in this private chat, or 0."""
    retired: list[int]


class SenderCache:
    """The sender's cache, read and written outside any transaction.

    Losing it costs a repeated card or upload, or leaves a stale button showing; never a move.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    async def reserve(self, apart: float) -> float:
        """Reserve a send time `apart` seconds from all others, and return the wait until it."""
        wait = await self._run("reserve", round(apart * 1000))
        return int(wait) / 1000

    async def card(self, chat: int, name: str) -> int | None:
        message_id = await self._get(card_key(chat, name))
        return int(message_id) if message_id else None

    async def remember_card(self, chat: int, name: str, message_id: int) -> None:
        await self._set(card_key(chat, name), message_id, CARD_LIFETIME)

    async def panel(self, chat: int, user_id: int) -> Panel | None:
        stored = await self._get(f"panel:{chat}:{user_id}")
        message_id, _, shows = (stored or "").partition(":")
        return Panel(int(message_id), shows) if stored else None

    async def remember_panel(self, chat: int, user_id: int, panel: Panel) -> None:
        await self._set(f"panel:{chat}:{user_id}", f"{panel.id}:{panel.shows}", LIVE_LIFETIME)

    async def lacks_ephemeral(self, now: float) -> bool:
        """Whether the Bot API server was recently found not to support ephemeral messages."""
        return now < float(await self._get("no-ephemeral") or 0)

    async def remember_lack_of_ephemeral(self, now: float, seconds: int) -> None:
        await self._set("no-ephemeral", now + seconds, seconds)

    async def note(
        self, chat: int, message_id: int, *, is_new: bool = False, live: str = "", retires: str = ""
    ) -> Delivered:
        """Record a sent or edited message, and remove and return the live ones that it retires."""
        newest_for = CARD_LIFETIME if is_new and chat > 0 else 0
        newest, *retired = await self._run(
            "delivered", chat, message_id, newest_for, retires, live, LIVE_LIFETIME, MOST_LIVE
        )
        return Delivered(int(newest), [int(each) for each in retired])

    async def keep_refused_edit(self, message: Rewrite, message_id: int) -> None:
        """Save an edit that a group refused, to retry later. It replaces any for that message."""
        body, limits = msgspec.json.encode(message), (OWED_LIFETIME, MOST_LIVE)
        await self._run("owed", owed_key(message.chat), message_id, body, *limits)

    async def drop_refused_edit(self, chat: int, message_id: int) -> dict[int, Rewrite]:
        """Drop this message's saved edit, and return the saved edits of the group's others."""
        found = await self._run("owed", owed_key(chat), message_id)
        return read_owed(zip(found[::2], found[1::2], strict=True))

    async def file_id(self, digest: str) -> str | None:
        return await self._get(f"picture:{digest}")

    async def remember_file_id(self, digest: str, file_id: str) -> None:
        await self._set(f"picture:{digest}", file_id, PICTURE_LIFETIME)

    async def _run(self, script: str, *arguments: Argument) -> Any:
        return await self._database.run(script, *arguments, changes_only=())

    async def _get(self, key: str) -> str | None:
        (value,) = await self._database.strings(key)
        return None if value is None else value.decode()

    async def _set(self, key: str, value: Argument, lifetime: int) -> None:
        await self._database.pipelined("SET", self._database.prefix + key, value, "EX", lifetime)
