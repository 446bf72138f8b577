"""Rewriting Redis's append-only file, which otherwise keeps deleted data on disk."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from redis.exceptions import NoPermissionError, RedisError, ResponseError

from tgbot.rules.clock import HOUR, MINUTE
from tgbot.store.database import Database
from tgbot.store.keys import FORGOTTEN_COUNT
from tgbot.util.tasks import stop_all

LOOK_SECONDS, LAST_WAIT_SECONDS = 2, 2
AT_MOST_EVERY, AT_LEAST_EVERY, RETRY_SECONDS = HOUR, 12 * HOUR, MINUTE
"""`AT_MOST_EVERY` limits only the rewrites that follow a /forgetme."""
LONGEST_REWRITE = 30 * MINUTE

log = logging.getLogger(__name__)


@asynccontextmanager
async def compacting(database: Database) -> AsyncIterator[None]:
    """Rewrite the file in the background: at the start, soon after a /forgetme, and twice a day."""
    task = asyncio.create_task(_keep_compacting(database))
    try:
        yield
    finally:
        with suppress(RedisError, TimeoutError):  # Stopping the server would abort a rewrite.
            async with asyncio.timeout(LAST_WAIT_SECONDS):
                await _outcome(database)
        await stop_all([task])


async def _keep_compacting(database: Database) -> None:
    due, not_before, forgotten = 0.0, 0.0, None
    while database.has_files:
        try:
            count, now = await database.strings(FORGOTTEN_COUNT), time.monotonic()
            has_forgotten = forgotten is not None and count != forgotten and now >= not_before
            if has_forgotten or now >= due:
                due = now + RETRY_SECONDS
                not_before = now + AT_MOST_EVERY if has_forgotten else not_before
                await _rewrite(database)
                due, forgotten = now + AT_LEAST_EVERY, count
        except (RedisError, TimeoutError) as error:
            if _is_for_good(error):
                due = not_before = time.monotonic() + AT_LEAST_EVERY
            log.warning(
                "Redis did not rewrite its append-only file (%s), so deleted data is still in it",
                type(error).__name__,
            )
        await asyncio.sleep(LOOK_SECONDS)


def _is_for_good(error: Exception) -> bool:
    """Whether the error is permanent: the server forbids the command, or lacks it."""
    return isinstance(error, NoPermissionError) or "unknown command" in str(error)


async def _rewrite(database: Database) -> None:
    if not (await database.command("INFO", "persistence")).get("aof_enabled"):
        return  # There is no append-only file, and a rewrite would create one.
    async with asyncio.timeout(LONGEST_REWRITE):
        await _outcome(database)  # A rewrite in progress may have started before the deletion.
        with suppress(ResponseError):  # The RDB form keeps entries deleted from a stream.
            await database.command("CONFIG", "SET", "aof-use-rdb-preamble", "no")
        await database.command("BGREWRITEAOF")
        if await _outcome(database) != "ok":
            raise RedisError


async def _outcome(database: Database) -> str:
    """Wait until no rewrite is running, and return the status of the last one."""
    while True:
        state = await database.command("INFO", "persistence")
        if not (state.get("aof_rewrite_in_progress") or state.get("aof_rewrite_scheduled")):
            return str(state.get("aof_last_bgrewrite_status"))
        await asyncio.sleep(0.05)
