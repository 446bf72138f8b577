"""Updates coming in, and which deadlines that allows to fire."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from tgbot.store.database import FORMAT, Argument, Database
from tgbot.store.queues import INBOX, Job, Queue, stream_for


class Arrival(NamedTuple):
    update_id: int
    chat: int
    job: Job


class Contact(NamedTuple):
    """A stretch of time in which Telegram could reach us. Gaps between them are outages."""

    began: float
    ended: float
    drained: bool
    """Nothing was left waiting at Telegram."""


class Timeline:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._inbox = Queue(database, INBOX)

    async def receive(
        self, now: float, arrivals: Iterable[Arrival], contact: Contact | None = None
    ) -> bool:
        """Store updates, ignoring repeats. True if a deadline may now be due."""
        words: list[Argument] = (
            [contact.began, contact.ended, int(contact.drained)] if contact else ["", "", ""]
        )
        words.append(FORMAT)
        for update_id, chat, job in arrivals:
            words += update_id, stream_for(INBOX, str(chat)), chat, msgspec.json.encode(job)
        return bool(await self._database.run("receive", now, *words))

    async def due(self, limit: int) -> tuple[list[str], float]:
        """Games with something due, and the horizon up to which every update has been handled.

        The horizon, like the deadlines, is net of outages.
        """
        command, prefix = self._database.command, self._database.prefix
        # In this order: an update stored between the two reads was sent after `heard`.
        heard = float(await command("HGET", prefix + "pulse", "heard") or 0)
        waiting = (await self._inbox.backlog()).oldest
        horizon = min([heard, *(entry.since for entry in waiting if entry.since is not None)])
        ids = await command(
            "ZRANGEBYSCORE", prefix + "deadlines", "-inf", horizon, "LIMIT", 0, limit
        )
        return [game_id.decode() for game_id in ids], horizon

    async def last_contact(self) -> float | None:
        contact = await self._database.command("HGET", self._database.prefix + "pulse", "contact")
        return None if contact is None else float(contact)

    async def running_games(self) -> int:
        command, prefix = self._database.command, self._database.prefix
        return int(
            await command("ZCARD", prefix + "deadlines")
            - await command("SCARD", prefix + "lobbies")
        )
