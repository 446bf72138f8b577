"""Whether someone will hear of trouble, and whether there is a recent backup."""

import time
from collections.abc import AsyncIterator

from tgbot.cli.doctor.findings import OK, WARN, Finding
from tgbot.config.settings import HOW_TO_SET_OWNER, Settings
from tgbot.rules.clock import DAY, HOUR
from tgbot.store.backup.folder import BackupFolder

OVERDUE_SECONDS = DAY + 2 * HOUR


async def owner_findings(settings: Settings) -> AsyncIterator[Finding]:
    if settings.owner_ids:
        yield Finding(
            OK, "owner", f"{', '.join(map(str, settings.owner_ids))} gets /admin and alerts"
        )
    else:
        yield Finding(WARN, "owner", f"nobody gets /admin and alerts. {HOW_TO_SET_OWNER}")
    yield _backups(settings)


def _backups(settings: Settings) -> Finding:
    if not settings.backup_keep:
        return Finding(WARN, "backups", "BACKUP_KEEP is 0, so none is taken")
    newest = BackupFolder(settings.backups, settings.namespace).newest()
    if newest is None:
        return Finding(
            WARN, "backups", f"{settings.backups} has none yet; the first follows the first player"
        )
    age = time.time() - newest.taken_at
    detail = f"the newest is {age / HOUR:.0f} hours old: {newest.path}"
    if age < OVERDUE_SECONDS:
        return Finding(OK, "backups", detail)
    return Finding(WARN, "backups", detail, "Start the bot, or look for the reason in its log.")
