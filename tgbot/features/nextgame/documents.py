"""Who in a group is waiting for a table."""

from tgbot.rules.clock import DAY
from tgbot.store.documents import Document

WAIT_SECONDS = 7 * DAY
MOST_WAITING = 200


class WaitingList(Document, kw_only=True):
    kind = "nextgame"
    lifetime = WAIT_SECONDS

    id: int
    """The group's `lane`, which an upgrade to a supergroup does not change."""
    asked_at: dict[int, int] = {}
    """By user id."""

    def waiting(self, now: float) -> dict[int, int]:
        return {user: at for user, at in self.asked_at.items() if now < at + WAIT_SECONDS}
