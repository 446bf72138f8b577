"""The time, which the playground and the tests can move."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress


class Clock:
    """The wall clock, in seconds. `jump` moves it on and wakes whoever sleeps on it."""

    def __init__(self, source: Callable[[], float] = time.time) -> None:
        self.source = source
        """Time without the jumps. Outages are measured on it, so that a jump is not one."""
        self.skipped = 0.0
        self._jumped = asyncio.Event()

    def now(self) -> float:
        return self.source() + self.skipped

    def jump(self, seconds: float) -> None:
        self.skipped += seconds
        self._jumped.set()
        self._jumped = asyncio.Event()

    async def sleep(self, seconds: float) -> None:
        until = self.now() + seconds
        while (left := until - self.now()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._jumped.wait()
