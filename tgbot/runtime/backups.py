"""Automatic backups: one a day, and one before data of an older format is first opened."""

import asyncio
import logging
import secrets
import shlex
from collections.abc import Awaitable, Callable
from pathlib import Path

from redis.exceptions import RedisError

from tgbot.chat.profiles import User
from tgbot.config.settings import SettingsError
from tgbot.rules.clock import DAY, HOUR, MINUTE
from tgbot.runtime.alerts import Alert
from tgbot.runtime.app_context import AppContext
from tgbot.store.backup import operations
from tgbot.store.backup.exclusive_task import TaskIsRunning
from tgbot.store.backup.file import BackupError
from tgbot.store.backup.folder import BackupFile, BackupFolder
from tgbot.store.backup.restored_users import forgettings_in
from tgbot.store.database import FORMAT, Database, UnreadableData
from tgbot.store.health import memory_of
from tgbot.store.keys import EMPTIED, FORGETTINGS, FORGETTINGS_SECONDS, LAST_BACKUP, ORIGIN

LOOK_SECONDS = 2

log = logging.getLogger(__name__)


def newest_backup(app: AppContext) -> BackupFile | None:
    if not (app.settings.backup_keep and app.database.has_files):
        return None
    return _folder_of(app).newest()


def restore_command(app: AppContext) -> str:
    """The command that brings back the newest automatic backup."""
    newest = newest_backup(app)
    return f"tgbot restore --replace {shlex.quote(str(newest.path)) if newest else 'FILE'}"


async def back_up_older_format(app: AppContext) -> None:
    """Opening the data cannot be undone, so without this backup the bot does not start."""
    database = app.database
    while app.settings.backup_keep and (older := await database.stored_format() or FORMAT) < FORMAT:
        try:
            path = await _take(app, f"format{older}")
        except TaskIsRunning:
            continue  # Another process is starting too.
        except (BackupError, OSError) as error:
            raise SettingsError(
                f"The backup before this upgrade failed, so the data is untouched: {error} "
                "Correct BACKUP_DIR, or set BACKUP_KEEP=0 to start without backups."
            ) from None
        if await database.stored_format() != older:  # That process has opened the data meanwhile.
            path.unlink()
        return


class DailyBackups:
    """The leader's loop. The files in the folder say what is due, so a restart changes nothing."""

    def __init__(self, app: AppContext) -> None:
        self._app, self._database = app, app.database
        self._folder = _folder_of(app)
        self._last_forgetting: object = None

    async def run(self) -> None:
        if not (self._app.settings.backup_keep and self._database.has_files):
            await asyncio.Event().wait()
        async with asyncio.TaskGroup() as tasks:  # A long backup must not hold up the record.
            tasks.create_task(self._repeat(self._back_up_if_due, HOUR))
            tasks.create_task(self._repeat(self._record_forgettings, MINUTE))

    async def _repeat(self, step: Callable[[], Awaitable[float]], retry_seconds: int) -> None:
        """`step` returns the seconds to wait before the next."""
        while True:
            try:
                seconds = await step()
            except RedisError:  # It has an alert of its own.
                seconds = MINUTE
            except (BackupError, OSError, UnreadableData) as error:
                log.error("The automatic backup failed: %s", error)
                self._app.alerts.report(Alert.BACKUP_FAILED, str(error))
                seconds = retry_seconds
            await self._app.clock.sleep(seconds)

    async def _back_up_if_due(self) -> float:
        app, database, newest = self._app, self._database, self._folder.newest()
        origin, is_emptied = await database.strings(ORIGIN, EMPTIED)
        if newest:
            await database.command(
                "SET", database.prefix + LAST_BACKUP, newest.taken_at, "EX", 30 * DAY
            )
        if is_emptied or not (origin or await _has_users(database)):
            return MINUTE
        label = origin.decode() if origin else secrets.token_hex(4)
        # After a restore or a fresh start, the newest file is of other data, so one is due at once.
        if (
            newest
            and newest.label == label
            and (wait := newest.taken_at + DAY - app.clock.now()) > 0
        ):
            return min(wait, HOUR)
        await database.command("SET", database.prefix + ORIGIN, label)
        await _take(app, label)
        self._folder.prune(label, app.settings.backup_keep, app.clock.now())
        return 0

    async def _record_forgettings(self) -> float:
        database = self._database
        key = database.prefix + FORGETTINGS
        last = (
            await database.pipelined("ZCARD", key),
            await database.pipelined("ZRANGE", key, -1, -1, "WITHSCORES"),
        )
        if last != self._last_forgetting:
            await record_forgettings(self._app)
            self._last_forgetting = last
        return LOOK_SECONDS


async def record_forgettings(app: AppContext) -> None:
    """Copy the record of forgotten users to the folder, where it outlasts Redis's data."""
    moments, oldest = await forgettings_in(app.database), app.clock.now() - FORGETTINGS_SECONDS
    await asyncio.to_thread(_folder_of(app).add_forgettings, moments, oldest)


async def _take(app: AppContext, label: str) -> Path:
    """Write a backup, and read it back."""
    database = app.database
    folder = _folder_of(app)
    # A backup is compressed, and takes less than half of the data's size in Redis.
    path = folder.new_file(app.clock.now(), label, (await memory_of(database)).used // 2)
    await operations.back_up(database, path, lambda *_: None)
    try:
        keys = await operations.verify(database, path)
    except BackupError:
        path.unlink()
        raise BackupError(f"{path} could not be read back, and was deleted.") from None
    log.info("Backed up %d keys to %s", keys, path)
    return path


def _folder_of(app: AppContext) -> BackupFolder:
    return BackupFolder(app.settings.backups, app.database.namespace)


async def _has_users(database: Database) -> bool:
    async for keys in database.scan_batches(User.key_of("*")):
        if keys:
            return True
    return False
