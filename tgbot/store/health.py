"""A few figures on the state of Redis and its queues."""

from typing import NamedTuple

from redis.exceptions import ResponseError

from tgbot.store.database import Database
from tgbot.store.keys import EMPTIED, LAST_BACKUP
from tgbot.store.queues.queue import INBOX, OUTBOX, Queue

NEARLY_FULL_PERCENT = 90


class Memory(NamedTuple):
    used: int
    limit: int
    """`maxmemory`, or else the machine's memory; 0 if Redis tells neither."""

    @property
    def percent(self) -> int:
        return 100 * self.used // self.limit if self.limit else 0

    @property
    def is_nearly_full(self) -> bool:
        return self.percent >= NEARLY_FULL_PERCENT


class Health(NamedTuple):
    updates_waiting: int
    messages_waiting: int
    memory: Memory
    last_backup: int | None
    is_emptied: bool


async def memory_of(database: Database) -> Memory:
    """Zeros if the server does not allow INFO."""
    try:
        info = await database.command("INFO", "memory")
    except ResponseError:
        return Memory(0, 0)
    return Memory(
        info.get("used_memory", 0), info.get("maxmemory") or info.get("total_system_memory", 0)
    )


async def health_of(database: Database) -> Health:
    inbox, outbox = [(await Queue(database, name).backlog()).depth for name in (INBOX, OUTBOX)]
    last_backup, emptied = await database.strings(LAST_BACKUP, EMPTIED)
    return Health(
        inbox,
        outbox,
        await memory_of(database),
        int(last_backup) if last_backup else None,
        bool(emptied),
    )
