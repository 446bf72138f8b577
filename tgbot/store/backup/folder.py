"""The folder of automatic backups, with the record of forgotten users that is kept beside them."""

import os
import re
import shutil
import time
from calendar import timegm
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from tgbot.rules.clock import DAY
from tgbot.store.backup.file import BackupError, in_place_of
from tgbot.store.embedded.data_folder import DataFolder

SPARE_SHARE, MOST_SPARE = 0.1, 2**30
"""A backup must leave free that share of the disk, or that many bytes if they are fewer."""
BEFORE_UPGRADE_SECONDS = 30 * DAY
_TIME = "%Y%m%d-%H%M%S"


class BackupFile(NamedTuple):
    taken_at: int
    label: str
    """A daily backup's `keys.ORIGIN`; or for one before an upgrade, "format2" or the like."""
    path: Path

    @property
    def is_daily(self) -> bool:
        return not self.label.startswith("format")


class BackupFolder:
    """Its files are named for the bot, so several bots can share it. Other files are left alone."""

    def __init__(self, path: Path, namespace: str) -> None:
        self.path = path
        self._namespace = namespace
        self._forgettings = path / f"{namespace}.forgettings"

    def files(self) -> list[BackupFile]:
        """Oldest first."""
        name = re.compile(rf"{self._namespace}-(\d{{8}}-\d{{6}})-(\w+)\.backup")
        found = filter(None, (name.fullmatch(path.name) for path in self.path.glob("*.backup")))
        return sorted(
            BackupFile(timegm(time.strptime(f[1], _TIME)), f[2], self.path / f[0]) for f in found
        )

    def newest(self) -> BackupFile | None:
        return max(self.files(), default=None)

    def new_file(self, now: float, label: str, size: int) -> Path:
        """Where to write a backup of about `size` bytes. Refuses a nearly full disk."""
        disk = shutil.disk_usage(DataFolder(self.path).path)
        if disk.free - size < min(SPARE_SHARE * disk.total, MOST_SPARE):
            raise BackupError(f"The disk of {self.path} is nearly full.")
        return (
            self.path / f"{self._namespace}-{time.strftime(_TIME, time.gmtime(now))}-{label}.backup"
        )

    def prune(self, origin: str, keep: int, now: float) -> None:
        """Delete old backups. Those of another origin stay: they hold what Redis has since lost."""
        own = [each for each in self.files() if each.label == origin]
        upgrades = (each for each in self.files() if not each.is_daily)
        for each in (
            *own[:-keep],
            *(u for u in upgrades if now - u.taken_at > BEFORE_UPGRADE_SECONDS),
        ):
            each.path.unlink()
        for unfinished in self.path.glob(".tgbot-*"):  # Left by a kill.
            if time.time() - unfinished.stat().st_mtime > DAY:
                unfinished.unlink()

    def forgettings(self) -> dict[str, float] | None:
        """When each hashed id was forgotten. None if the folder has no such record."""
        if not self._forgettings.exists():
            return None
        try:
            return msgspec.json.decode(self._forgettings.read_bytes(), type=dict[str, float])
        except ValueError:
            raise BackupError(
                f"{self._forgettings} is damaged. Delete it to go on without it."
            ) from None

    def add_forgettings(self, moments: Mapping[str, float], oldest: float) -> None:
        merged = self.forgettings() or {}
        merged |= {alias: max(moment, merged.get(alias, 0)) for alias, moment in moments.items()}
        DataFolder(self.path)
        with in_place_of(self._forgettings) as file:
            file.write(msgspec.json.encode({a: at for a, at in merged.items() if at >= oldest}))
            file.flush()
            os.fsync(file.fileno())
