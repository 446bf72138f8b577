"""Leases: which process handles each shard, and which is the leader that polls and fires timers."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from tgbot.store.database import Database
from tgbot.store.queues.queue import SHARDS

LEASE_SECONDS = 6
LEADER = SHARDS


class Holdings(NamedTuple):
    share: int
    kept: list[int]
    taken: list[int]
    """Newly taken leases. One may have been ours before, but another process may have held it."""


class Leases:
    """One process's locks in Redis. Each expires `LEASE_SECONDS` after its last renewal."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._process = secrets.token_hex(8)

    async def renew(self) -> Holdings:
        return Holdings(
            *await self._database.run("lease", self._process, LEASE_SECONDS * 1000, SHARDS)
        )

    async def release(self, leases: Iterable[int]) -> None:
        await self._database.run("release", self._process, *leases)

    async def leave(self) -> None:
        await self._database.command("ZREM", self._database.prefix + "processes", self._process)
        await self.release(range(SHARDS + 1))
