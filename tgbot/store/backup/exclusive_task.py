"""A lock in Redis, so that only one backup, or one restore, runs at a time."""

import asyncio
import secrets
import time
from contextlib import suppress
from typing import Self

from redis.exceptions import RedisError

from tgbot.store.backup.file import BackupError
from tgbot.store.database import Database

LEASE_SECONDS, RENEW_SECONDS = 15, 1


class TaskIsRunning(BackupError):
    pass


class ExclusiveTask:
    """Holds a named lease for the length of an `async with` block. Call `renew` often.

    Entering waits long enough for the lease of a killed process to expire.
    """

    def __init__(self, database: Database, name: str) -> None:
        self._database = database
        self._name = name
        self._holder = secrets.token_hex(8)
        self._renewed = 0.0

    async def __aenter__(self) -> Self:
        give_up = time.monotonic() + LEASE_SECONDS + 1
        while not await self._hold(is_renewal=False):
            if time.monotonic() > give_up:
                raise TaskIsRunning(f"Another {self._name} is running. Nothing was changed.")
            await asyncio.sleep(0.2)
        return self

    async def __aexit__(self, *_: object) -> None:
        with suppress(RedisError):  # If this fails, the lease expires anyway.
            if await self._hold(is_renewal=True):
                leases = (
                    f"{self._database.prefix}lease:{name}" for name in (self._name, "journal")
                )
                await self._database.command("UNLINK", *leases)

    async def renew(self, *, at_once: bool = False) -> None:
        is_due = at_once or time.monotonic() - self._renewed > RENEW_SECONDS
        if is_due and not await self._hold(is_renewal=True):
            raise BackupError(f"The {self._name} was held up, or Redis was emptied. Run it again.")

    async def _hold(self, *, is_renewal: bool) -> bool:
        self._renewed = time.monotonic()
        words = self._name, self._holder, LEASE_SECONDS, int(is_renewal)
        return bool(await self._database.run("hold", *words))
