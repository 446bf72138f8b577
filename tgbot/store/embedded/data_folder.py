"""Files in DATA_DIR, which may be shared, or belong to another user while we run as root."""

import os
from pathlib import Path
from typing import IO, Any


def owner_to_act_as(folder: Path) -> tuple[int, int] | None:
    """The folder's user and group, if this process is root and the folder is not root's."""
    held = folder.stat()
    return (held.st_uid, held.st_gid) if os.geteuid() == 0 and held.st_uid != 0 else None


class DataFolder:
    """Creates private files that belong to the folder's owner. The folder's mode is left alone."""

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
        """Open a file for writing. A symlink is refused, since it could point root at any file."""
        flags = os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW
        file = os.fdopen(os.open(self.path / name, flags, 0o600), "wb")
        if self.owner and os.fstat(file.fileno()).st_nlink == 1:
            os.fchown(file.fileno(), *self.owner)
        return file

    def as_owner(self) -> dict[str, Any]:
        """The `Popen` arguments that run a program in this folder, as the folder's owner."""
        here = {"cwd": self.path, "umask": 0o077}
        if self.owner is None:
            return here
        return here | {"user": self.owner[0], "group": self.owner[1], "extra_groups": []}
