"""The time, which the playground and the tests can move."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

STEP_SECONDS = 2


class Clock:
    """The wall clock, in seconds. `jump` moves it on and wakes whoever sleeps on it."""

    def __init__(self, source: Callable[[], float] = time.time) -> None:
        self.source = source
        """Time without the jumps. Outages are measured on it, so that a jump is not one."""
        self.skipped = 0.0
        self._jumped = asyncio.Event()
        self._skipped_onward = 0.0
        self._offset = source() - time.monotonic()

    def now(self) -> float:
        return self.source() + self.skipped

    def steady(self) -> float:
        """Monotonic time, for measuring waits: setting the system clock does not move it."""
        return time.monotonic() + self._skipped_onward

    def stepped_back(self) -> float:
        """How far the system clock has been set back since the last call."""
        before, self._offset = self._offset, self.source() - time.monotonic()
        return before - self._offset if before - self._offset > STEP_SECONDS else 0

    def jump(self, seconds: float) -> None:
        self.skipped += seconds
        self._skipped_onward += max(seconds, 0)
        self._jumped.set()
        self._jumped = asyncio.Event()

    async def sleep(self, seconds: float) -> None:
        until = self.steady() + seconds
        while (left := until - self.steady()) > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._jumped.wait()
