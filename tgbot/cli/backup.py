"""`tgbot backup` and `tgbot restore`."""

import asyncio
import select
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path

from tgbot.cli.connection import open_database
from tgbot.config.pasted import in_latin, tidy
from tgbot.config.settings import Settings
from tgbot.store.backup import operations
from tgbot.store.backup.file import BackupError
from tgbot.store.backup.folder import BackupFolder
from tgbot.store.database import Database


async def backup(settings: Settings, file: Path) -> int:
    with _tidying_up_on_sigterm():
        async with open_database(settings) as database:
            count = await operations.back_up(database, file, _show_progress)
    print(
        f"Saved {count:,} keys to {file}. It holds the codes of running games, so keep it private."
    )
    return 0


async def restore(settings: Settings, file: Path, replace: bool = False, yes: bool = False) -> int:
    confirm = _confirm if replace and not yes else None
    forgettings = _forgettings_near(settings, file)
    with _tidying_up_on_sigterm():
        async with open_database(settings) as database:
            restored = await operations.restore(
                database,
                file,
                _show_progress,
                replace=replace,
                confirm=confirm,
                forgettings=forgettings,
            )
    print(f"Restored {restored.keys:,} keys from {file}.")
    if not restored.knows_forgettings and forgettings is not None:
        print(
            "Those in the .forgettings file stay forgotten. If that file is an old copy, "
            "anyone who has used /forgetme since it was made returns."
        )
    elif not restored.knows_forgettings:
        print(
            "Anyone who used /forgetme after this backup was taken may be back: "
            "this Redis has no full record of that time."
        )
    return 0


def _forgettings_near(settings: Settings, file: Path) -> dict[str, float] | None:
    """The records of forgotten users beside the file and in BACKUP_DIR, if there is any."""
    folders = (BackupFolder(path, settings.namespace) for path in (file.parent, settings.backups))
    records = [record for folder in folders if (record := folder.forgettings()) is not None]
    by_time = sorted((entry for record in records for entry in record.items()), key=itemgetter(1))
    return dict(by_time) if records else None


@contextmanager
def _tidying_up_on_sigterm() -> Iterator[None]:
    """Turn SIGTERM into a cancellation, so the partial file, lease and server are cleaned up."""
    if threading.current_thread() is not threading.main_thread():  # Only it receives signals.
        yield
        return
    loop, task, signals = asyncio.get_running_loop(), asyncio.current_task(), []
    assert task

    def stop() -> None:
        signals.append(signal.SIGTERM)
        task.cancel()

    loop.add_signal_handler(signal.SIGTERM, stop)
    try:
        yield
    except asyncio.CancelledError:
        if not signals:
            raise
        raise BackupError("It was stopped before it was complete. Run it again.") from None
    finally:
        loop.remove_signal_handler(signal.SIGTERM)


async def _confirm(database: Database) -> None:
    bot, keys = database.namespace, await operations.count_keys(database)
    warning = f"This deletes the {keys:,} keys that bot {bot} has now. Type {bot} to go on: "
    print(warning, end="", file=sys.stderr, flush=True)
    while not select.select([sys.stdin], [], [], 0)[0]:  # noqa: ASYNC110  (a read would not hear Ctrl-C)
        await asyncio.sleep(0.05)
    if in_latin(tidy(sys.stdin.readline())) != bot:
        raise BackupError("That was not confirmed, so nothing was changed.")


def _show_progress(stage: str, done: int, total: int) -> None:
    in_place = sys.stderr.isatty() and done < total
    print(
        f"{stage}: {done / total:4.0%}", end="\r" if in_place else "\n", file=sys.stderr, flush=True
    )
