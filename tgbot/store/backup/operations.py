"""Backup and restore: independent of the Redis version, in constant memory, with no long pause."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from redis.exceptions import RedisError, ResponseError

from tgbot.store.backup import restored_users, snapshot
from tgbot.store.backup.exclusive_task import ExclusiveTask
from tgbot.store.backup.file import (
    COMMAND,
    BackupError,
    Reading,
    Saved,
    reading,
    target_of,
    writing,
)
from tgbot.store.database import BEING_RESTORED, FORMAT, Database, NewerData
from tgbot.store.keys import EMPTIED, TEMPORARY
from tgbot.store.pipelining import Argument

Progress = Callable[[str, int, int], None]
"""A callback, given the name of the stage, the amount done and the total."""

_KEPT = ("format", *restored_users.KEPT)
_REPORTS, _ROWS_AT_ONCE = 10, 100
WORDS_AT_ONCE = 2000
"""Command arguments per batch: even, as members come in pairs, and within Lua's `unpack` limit."""
_ADDING = {b"hash": "HSET", b"set": "SADD", b"zset": "ZADD", b"list": "RPUSH"}

log = logging.getLogger(__name__)


class Restored(NamedTuple):
    keys: int
    """An approximate count."""
    knows_forgettings: bool
    """Whether everyone who has used /forgetme since the backup is certain to stay forgotten."""


async def back_up(database: Database, path: Path, progress: Progress) -> int:
    """Save every key as it was at one moment, while the bot runs. Returns a rough key count."""
    await database.check_format()
    if target_of(path).exists() and (await database.strings(EMPTIED))[0]:
        raise BackupError(
            f"Redis has come back empty, and {path} may be the last copy of the data, so it was "
            "kept. Restore it, or name another file."
        )
    # Keep the stored format number, so that data which this version has never run on can still be
    # restored for the version that wrote it.
    version, count = await database.stored_format() or FORMAT, 0
    report = _in_tenths(progress, "writing", await database.command("DBSIZE"))
    async with AsyncExitStack() as stack:
        batches = await open_snapshot(database, version, stack)
        await database.check_format()  # A restore that starts later revokes the backup's lease.
        with writing(path, version, database.namespace) as add:
            async for rows in batches:
                await asyncio.to_thread(add, rows)
                count += sum(row.kind != COMMAND for row in rows)
                report(count)
            if not count:
                raise BackupError("There is nothing to back up. Are these the bot's own settings?")
    progress("writing", count, count)
    return count


async def restore(
    database: Database,
    path: Path,
    progress: Progress,
    *,
    replace: bool = False,
    confirm: Callable[[Database], Awaitable[None]] | None = None,
    forgettings: Mapping[str, float] | None = None,
) -> Restored:
    """Load a backup into an empty database. No bot can start on it until it is complete.

    With `replace`, this bot's keys are deleted first. `confirm` is called once the checks have
    passed and before anything changes; it raises to abort the restore. `forgettings` is a record
    of forgotten users that was kept outside Redis.
    """
    count = await verify(database, path)
    if confirm:
        await _check_target(database, replace=replace)
        await confirm(database)
    await _check_target(database, replace=replace)
    async with ExclusiveTask(database, "restore") as task:
        was_empty = await _claim(database, replace=replace)
        try:
            await database.command("DEL", database.prefix + "lease:backup")
            await _clear(database, task)
            with reading(path) as backup:
                await _load(database, backup, task, _in_tenths(progress, "restoring", backup.rows))
                knows_forgettings = await restored_users.carry_over(database, forgettings)
                await database.command("SET", database.prefix + "format", backup.format)
        except (RedisError, OSError) as error:
            with suppress(RedisError):  # If this fails, the next restore clears the keys.
                await _clear(database, task)
                if was_empty:
                    await database.command("DEL", database.prefix + "format")
            if was_empty:
                raise
            raise BackupError(
                f"The restore failed ({error}), and the old data is already deleted. "
                "No bot starts until a restore is complete."
            ) from None
    progress("restoring", count, count)
    return Restored(count, knows_forgettings)


async def count_keys(database: Database) -> int:
    return sum([len(_data_among(keys)) async for keys in database.scan_batches()])


async def open_snapshot(
    database: Database, version: int, stack: AsyncExitStack
) -> AsyncIterator[list[Saved]]:
    """Stream the keys if writes can be journalled, and otherwise read them all in one pause.

    An older version of the bot keeps no journal, and a read-only replica cannot hold one.
    """
    if version == FORMAT or not await _has_a_running_bot(database):
        with suppress(ResponseError):
            task = await stack.enter_async_context(ExclusiveTask(database, "backup"))
            return snapshot.streamed(database, task)
    log.warning("Redis is a replica, or an older bot runs on it: it pauses for the whole backup")
    return snapshot.in_one_pause(database)


async def verify(database: Database, path: Path) -> int:
    """Read a backup through, and return its number of keys."""
    count = 0
    with reading(path) as backup:
        if backup.format > FORMAT:
            raise NewerData(str(path), backup.format)
        for number, row in enumerate(backup):
            count += row.kind != COMMAND
            if number % _ROWS_AT_ONCE == 0:
                await asyncio.sleep(0)  # Let the event loop handle taps and signals.
    if backup.owner != database.namespace:
        raise BackupError(
            f"{path} belongs to bot {backup.owner}, not {database.namespace}. Check BOT_TOKEN."
        )
    return count


async def _check_target(database: Database, *, replace: bool) -> None:
    if replace:
        if await _has_a_running_bot(database):
            raise BackupError("A bot is running on the target. Stop it first.")
    elif await database.stored_format() != BEING_RESTORED:
        async for keys in database.scan_batches():
            if _data_among(keys):
                raise BackupError(
                    "The target already holds this bot's data. To delete that, add --replace."
                )


async def _claim(database: Database, *, replace: bool) -> bool:
    """Mark the database as being restored, and return whether it was empty.

    A starting bot writes the same key, so only one of the two goes ahead.
    """
    is_ours = replace or await database.stored_format() == BEING_RESTORED
    only_if_new = () if is_ours else ("NX",)
    if not await database.command("SET", database.prefix + "format", BEING_RESTORED, *only_if_new):
        raise BackupError("A bot started on the target meanwhile. Nothing was restored.")
    return not is_ours


async def _clear(database: Database, task: ExclusiveTask) -> None:
    async for keys in database.scan_batches():
        if old := [key for key in keys if key not in _KEPT and not key.startswith("lease:")]:
            await database.command("UNLINK", *(database.prefix + key for key in old))
        await task.renew()


async def _load(
    database: Database, backup: Reading, task: ExclusiveTask, report: Callable[[int], None]
) -> None:
    words: list[Argument] = []
    for done, row in enumerate(backup):
        for name, *rest in _commands(row) if row.key != "format" else ():
            words += len(rest) + 2, name, restored_users.key_to_load(row.key), *rest
            if len(words) >= WORDS_AT_ONCE:
                await database.run("load", *words)
                await task.renew()
                words.clear()
        report(done)
    await database.run("load", *words)
    await task.renew(at_once=True)


def _commands(row: Saved) -> Iterator[tuple[Any, ...]]:
    value = row.value
    if row.kind == COMMAND:
        yield tuple(value)
    elif row.kind == b"string":
        yield "SET", value
    elif row.kind == b"stream":
        yield from (("XADD", entry_id, *fields) for entry_id, fields in value)
    else:
        members = value[::-1] if row.kind == b"zset" else value
        for start in range(0, len(members), WORDS_AT_ONCE):
            yield _ADDING[row.kind], *members[start : start + WORDS_AT_ONCE]
    if row.milliseconds_left >= 0:
        yield "PEXPIRE", row.milliseconds_left


async def _has_a_running_bot(database: Database) -> bool:
    return bool(await database.command("EXISTS", database.prefix + "processes"))


def _data_among(keys: Iterable[str]) -> list[str]:
    return [key for key in keys if not key.startswith(TEMPORARY)]


def _in_tenths(progress: Progress, stage: str, total: int) -> Callable[[int], None]:
    reported = -1

    def report(done: int) -> None:
        nonlocal reported
        if done < total and (tenth := _REPORTS * done // total) > reported:
            reported = tenth
            progress(stage, done, total)

    return report
