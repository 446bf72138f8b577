"""Retries with back-off, for Redis errors and commit conflicts."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar

from redis.exceptions import RedisError, ResponseError

from tgbot.runtime.logs import describe
from tgbot.store.transaction import Conflict, NeverRead

T = TypeVar("T")
LOG_EVERY_SECONDS = 10
COMMIT_TRIES = 30
FIRST_CONFLICT_PAUSE, LONGEST_CONFLICT_PAUSE = 0.001, 0.25

log = logging.getLogger(__name__)
_last_logged: dict[str, float] = {}


def pauses(longest: float) -> Iterator[float]:
    """Pauses that double up to a limit, for ever."""
    pause = 0.05
    while True:
        yield pause
        pause = min(pause * 2, longest)


def trouble_with_redis(error: BaseException) -> str:
    if "maxmemory" in str(error):  # A script or a pipeline loses the error's class.
        return "Redis is full"
    return "Redis refuses commands" if isinstance(error, ResponseError) else "Redis does not answer"


def log_now_and_then(what: str, error: BaseException) -> None:
    """Log a recurring error at intervals, rather than once for each task that meets it."""
    now = time.monotonic()
    if what not in _last_logged or now - _last_logged[what] > LOG_EVERY_SECONDS:
        _last_logged[what] = now
        log.warning("%s; trying again (%s)", what, describe(error))


async def retry_redis(attempt: Callable[[], Awaitable[T]]) -> T:
    """Retry until Redis, which may be unreachable or full, accepts the attempt."""
    waits = pauses(1)
    while True:
        try:
            return await attempt()
        except RedisError as error:
            log_now_and_then(trouble_with_redis(error), error)
            await asyncio.sleep(next(waits))


async def retry_conflicts(attempt: Callable[[], Awaitable[T]]) -> T:
    """Retry after a commit conflict, up to `COMMIT_TRIES` attempts in all."""
    for tries in range(COMMIT_TRIES - 1):
        try:
            return await attempt()
        except NeverRead:
            raise
        except Conflict:
            # A random pause, or the same transactions would conflict again.
            longest = min(FIRST_CONFLICT_PAUSE * 2**tries, LONGEST_CONFLICT_PAUSE)
            await asyncio.sleep(random.uniform(0, longest))  # noqa: S311
    return await attempt()
