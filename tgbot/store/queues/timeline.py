"""Storing incoming updates, and working out which timers may fire."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from tgbot.store.database import FORMAT, Database
from tgbot.store.pipelining import Argument
from tgbot.store.queues.queue import INBOX, Job, Queue, stream_for
from tgbot.store.timers import GAME, GAME_CLOCKS, OTHER_TIMERS, Timer


class Arrival(NamedTuple):
    update_id: int
    chat: int
    job: Job
    reads: tuple[str, ...] = ()
    """The keys that handling it will read first, if they are known."""


class Contact(NamedTuple):
    """A stretch of time in which Telegram could reach us. Gaps between them are outages."""

    began: float
    ended: float
    drained: bool
    """Whether Telegram had no more updates waiting."""


class Timeline:
    """The inbox's producer. It holds a game's timer back until earlier updates are handled."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._inbox = Queue(database, INBOX)

    async def receive(
        self, now: float, arrivals: Sequence[Arrival], contact: Contact | None = None
    ) -> bool:
        """Store updates, ignoring repeats. True if a timer may now be due."""
        words: list[Argument] = (
            [contact.began, contact.ended, int(contact.drained)] if contact else ["", "", ""]
        )
        words.append(FORMAT)
        for update_id, chat, job, _ in arrivals:
            words += update_id, stream_for(INBOX, str(chat)), chat, msgspec.json.encode(job)
        is_due = self._database.run("receive", now, *words, adds_to=[INBOX] if arrivals else [])
        for keys in filter(None, (arrival.reads for arrival in arrivals)):
            self._database.read_ahead(*keys)
        return bool(await is_due)

    async def due(self, limit: int) -> tuple[list[str], float]:
        """Games with something due, and the horizon up to which every update has been handled.

        The horizon, like the deadlines, is net of outages.
        """
        # Read in this order: an update stored between the two reads was sent after `heard`, the
        # last time that Telegram had nothing waiting.
        heard = (await self._database.numbers("pulse")).get(b"heard", 0)
        waiting = (await self._inbox.backlog()).oldest
        horizon = min([heard, *(entry.since for entry in waiting if entry.since is not None)])
        return await self._due_in(GAME_CLOCKS, horizon, limit), horizon

    async def due_timers(self, now: float, limit: int) -> list[tuple[Timer, float]]:
        """Due timers: up to `limit` game timers, and as many others.

        Each comes with the time that it is due by: the horizon for a game, and `now` for the
        others.
        """
        game_ids, horizon = await self.due(limit)
        others = await self._due_in(OTHER_TIMERS, now, limit)
        return [
            *((Timer(GAME, game_id), horizon) for game_id in game_ids),
            *((Timer.from_member(member), now) for member in others),
        ]

    async def _due_in(self, key: str, moment: float, limit: int) -> list[str]:
        members = await self._database.pipelined(
            "ZRANGEBYSCORE", self._database.prefix + key, "-inf", moment, "LIMIT", 0, limit
        )
        if garbled := [member for member in members if not _names_a_timer(key, member)]:
            await self._database.pipelined("ZREM", self._database.prefix + key, *garbled)
        return [member.decode() for member in members if member not in garbled]

    async def last_contact(self) -> float | None:
        return (await self._database.numbers("pulse")).get(b"contact")

    async def running_games(self) -> int:
        command, prefix = self._database.command, self._database.prefix
        return int(
            await command("ZCARD", prefix + GAME_CLOCKS)
            - await command("SCARD", prefix + "lobbies")
        )


def _names_a_timer(key: str, member: bytes) -> bool:
    if not member.isascii():
        return False
    return key == GAME_CLOCKS or Timer.from_member(member.decode()).place == (key, member.decode())
