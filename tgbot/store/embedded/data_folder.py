"""DATA_DIR, which may be shared, or be another user's while a command runs as root."""

import os
from pathlib import Path
from typing import IO, Any


def owner_to_act_as(folder: Path) -> tuple[int, int] | None:
    """Its user and group, if this process is root and the folder is not root's."""
    held = folder.stat()
    return (held.st_uid, held.st_gid) if os.geteuid() == 0 and held.st_uid != 0 else None


class DataFolder:
    """Whatever is made in it is private, and is its owner's. Its own mode is never changed."""

    def __init__(self, path: Path) -> None:
        self.path = path = path.resolve()
        missing = [each for each in (path, *path.parents) if not each.exists()]
        self.owner = owner_to_act_as(missing[-1].parent if missing else path)
        for each in reversed(missing):
            each.mkdir(mode=0o700 if each == path else 0o777, exist_ok=True)
            if self.owner:
                os.chown(each, *self.owner, follow_symlinks=False)

    @property
    def is_foreign(self) -> bool:
        return os.geteuid() not in (0, self.path.stat().st_uid)

    def open(self, name: str) -> IO[bytes]:
        """For writing. It follows no link, which could lead root anywhere."""
        flags = os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW
        file = os.fdopen(os.open(self.path / name, flags, 0o600), "wb")
        if self.owner and os.fstat(file.fileno()).st_nlink == 1:
            os.fchown(file.fileno(), *self.owner)
        return file

    def as_owner(self) -> dict[str, Any]:
        """The arguments with which `Popen` runs a program here."""
        here = {"cwd": self.path, "umask": 0o077}
        if self.owner is None:
            return here
        return here | {"user": self.owner[0], "group": self.owner[1], "extra_groups": []}
