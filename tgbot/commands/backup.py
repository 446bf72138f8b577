"""`tgbot backup` and `tgbot restore`."""

import sys
from pathlib import Path

from tgbot.commands.connection import open_database
from tgbot.settings import Settings
from tgbot.store import backup as archive


async def backup(settings: Settings, file: Path) -> int:
    async with open_database(settings) as database:
        count = await archive.back_up(database, file, _show_progress)
    print(
        f"Saved {count:,} keys to {file}. It holds the codes of running games, so keep it private."
    )
    return 0


async def restore(settings: Settings, file: Path, replace: bool = False, yes: bool = False) -> int:
    async with open_database(settings) as database:
        if replace and not yes:
            _confirm(database.namespace, await archive.count_keys(database))
        count = await archive.restore(database, file, _show_progress, replace=replace)
    print(f"Restored {count:,} keys from {file}.")
    return 0


def _confirm(bot: str, keys: int) -> None:
    warning = f"This deletes the {keys:,} keys that bot {bot} has now. Type {bot} to go on: "
    print(warning, end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip() != bot:
        raise archive.BackupError("That was not confirmed, so nothing was changed.")


def _show_progress(stage: str, done: int, total: int) -> None:
    in_place = sys.stderr.isatty() and done < total
    print(
        f"{stage}: {done / total:4.0%}", end="\r" if in_place else "\n", file=sys.stderr, flush=True
    )
