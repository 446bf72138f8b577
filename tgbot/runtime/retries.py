"""Waiting out trouble."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar

from redis.exceptions import RedisError

from tgbot.runtime.logs import describe

T = TypeVar("T")
COMPLAIN_EVERY_SECONDS = 10

log = logging.getLogger(__name__)
_last_complaint: dict[str, float] = {}


def pauses(longest: float) -> Iterator[float]:
    """Pauses that double up to a limit, for ever."""
    pause = 0.05
    while True:
        yield pause
        pause = min(pause * 2, longest)


def complain(what: str, error: BaseException) -> None:
    """Log a lasting trouble now and then, rather than once for each task that meets it."""
    now = time.monotonic()
    if what not in _last_complaint or now - _last_complaint[what] > COMPLAIN_EVERY_SECONDS:
        _last_complaint[what] = now
        log.warning("%s; trying again (%s)", what, describe(error))


async def patiently(attempt: Callable[[], Awaitable[T]]) -> T:
    """Try until Redis, which may be away or full, takes it."""
    waits = pauses(1)
    while True:
        try:
            return await attempt()
        except RedisError as error:
            complain("Redis is not available", error)
            await asyncio.sleep(next(waits))
