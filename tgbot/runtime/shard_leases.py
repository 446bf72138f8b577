"""Renewing this process's leases on shards and on leadership, and handing them over."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any

from redis.exceptions import RedisError

from tgbot.runtime.lanes import Lanes
from tgbot.runtime.retries import log_now_and_then, trouble_with_redis
from tgbot.store.database import Database
from tgbot.store.leases import LEADER, LEASE_SECONDS, Leases
from tgbot.util.tasks import stop_all

RENEW_SECONDS = 1
HANDOVER_SECONDS = 2


class ShardLeases:
    """Shard ownership and leader election, by leases that it keeps renewing.

    Await `wait_until_valid` before acting on an entry. It narrows the time in which two processes
    both think that they own a shard; the commit's own check is what makes a move happen once.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._leases = Leases(database)
        self._held: set[int] = set()
        self._sure_until = 0.0
        self._renewed = asyncio.Event()
        self._leading: asyncio.Task[None] | None = None

    async def wait_until_valid(self) -> None:
        """Wait while our leases may have run out: another process may be doing our work."""
        while time.monotonic() > self._sure_until:
            self._renewed.clear()
            await self._renewed.wait()

    async def run(
        self, lanes: Sequence[Lanes], lead: Callable[[], Coroutine[Any, Any, None]]
    ) -> None:
        try:
            while True:
                try:
                    await self._renew(lanes, lead)
                except RedisError as error:
                    log_now_and_then(trouble_with_redis(error), error)
                if self._leading:
                    await asyncio.wait([self._leading], timeout=RENEW_SECONDS)
                    if self._leading.done():
                        self._leading.result()
                else:
                    await asyncio.sleep(RENEW_SECONDS)
        finally:
            await self._step_down()

    async def leave(self, lanes: Sequence[Lanes]) -> None:
        await _drop(lanes, list(self._held), HANDOVER_SECONDS)
        with suppress(RedisError, TimeoutError):
            async with asyncio.timeout(1):
                await self._leases.leave()

    async def _renew(
        self, lanes: Sequence[Lanes], lead: Callable[[], Coroutine[Any, Any, None]]
    ) -> None:
        await self._database.check_format()
        asked = time.monotonic()
        share, kept, taken = await self._leases.renew()
        lost = self._held - set(kept)
        await _drop(lanes, list(lost), 0)
        if LEADER in lost:
            await self._step_down()

        # Not just `taken`: a lease taken by a call whose reply was lost comes back as kept.
        gained = {*kept, *taken} - (self._held - lost)
        self._held = {*kept, *taken}
        for each in lanes:
            each.adopt(sorted(gained - {LEADER}))
        if LEADER in self._held and not self._leading:
            self._leading = asyncio.create_task(lead())
        self._sure_until = asked + LEASE_SECONDS - 1
        self._renewed.set()

        if surplus := sorted(self._held - {LEADER})[share:]:
            self._held -= set(surplus)
            await _drop(lanes, surplus, HANDOVER_SECONDS)
            await self._leases.release(surplus)

    async def _step_down(self) -> None:
        if leading := self._leading:
            self._leading = None
            await stop_all([leading])


async def _drop(lanes: Sequence[Lanes], shards: list[int], grace_seconds: float) -> None:
    if shards:
        await asyncio.gather(*(each.drop(shards, grace_seconds) for each in lanes))
