"""Automatic backups: one a day, and one before data of an older format is first opened."""

import asyncio
import logging
import secrets
import shlex
from collections.abc import Awaitable, Callable
from pathlib import Path

from redis.exceptions import RedisError

from tgbot.chat.profiles import User
from tgbot.config.settings import Settings, SettingsError
from tgbot.rules.clock import DAY, HOUR, MINUTE
from tgbot.runtime.alerts import Alert
from tgbot.runtime.app_context import AppContext
from tgbot.store.backup import operations
from tgbot.store.backup.exclusive_task import TaskIsRunning
from tgbot.store.backup.file import BackupError
from tgbot.store.backup.folder import BackupFolder
from tgbot.store.backup.restored_users import forgettings_in
from tgbot.store.database import FORMAT, Database, UnreadableData
from tgbot.store.health import memory_of
from tgbot.store.keys import EMPTIED, FORGETTINGS, FORGETTINGS_SECONDS, LAST_BACKUP, ORIGIN

LOOK_SECONDS, RETRY_SECONDS = 2, HOUR

log = logging.getLogger(__name__)


def restore_command(settings: Settings, database: Database) -> str:
    """The command that brings back the newest automatic backup."""
    newest = BackupFolder(settings.backups, database.namespace).newest()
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
        self._folder = BackupFolder(app.settings.backups, app.database.namespace)
        self._has_reported = False
        self._last_forgetting: object = None

    async def run(self) -> None:
        if not (self._app.settings.backup_keep and self._database.has_files):
            await asyncio.Event().wait()
        async with asyncio.TaskGroup() as tasks:  # A long backup must not hold up the record.
            tasks.create_task(self._repeat(self._back_up_if_due))
            tasks.create_task(self._repeat(self._record_forgettings))

    async def _repeat(self, step: Callable[[], Awaitable[float]]) -> None:
        """`step` returns the seconds to wait before the next."""
        while True:
            try:
                seconds = await step()
            except RedisError:  # It has an alert of its own.
                seconds = MINUTE
            except (BackupError, OSError, UnreadableData) as error:
                log.error("The automatic backup failed: %s", error)
                self._app.alerts.report(Alert.BACKUP_FAILED, str(error))
                seconds = RETRY_SECONDS
            await self._app.clock.sleep(seconds)

    async def _back_up_if_due(self) -> float:
        app, database, newest = self._app, self._database, self._folder.newest()
        origin, is_emptied = await database.strings(ORIGIN, EMPTIED)
        if newest:
            await database.command(
                "SET", database.prefix + LAST_BACKUP, newest.taken_at, "EX", 30 * DAY
            )
        if newest and newest.is_daily and not (origin or is_emptied or self._has_reported):
            # Redis lost its data while no bot ran to notice.
            app.alerts.report(Alert.EMPTIED, restore_command(app.settings, database))
            self._has_reported = True
        if is_emptied or not (origin or await _has_users(database)):
            return MINUTE
        if newest and (wait := newest.taken_at + DAY - app.clock.now()) > 0:
            return min(wait, HOUR)
        label = origin.decode() if origin else secrets.token_hex(4)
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
            oldest = self._app.clock.now() - FORGETTINGS_SECONDS
            await asyncio.to_thread(
                self._folder.add_forgettings, await forgettings_in(database), oldest
            )
            self._last_forgetting = last
        return LOOK_SECONDS


async def _take(app: AppContext, label: str) -> Path:
    """Write a backup, and read it back."""
    database = app.database
    folder = BackupFolder(app.settings.backups, database.namespace)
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


async def _has_users(database: Database) -> bool:
    async for keys in database.scan_batches(User.key_of("*")):
        if keys:
            return True
    return False
