"""The owner's pause of every clock."""

from tgbot.store import sanity
from tgbot.store.documents import PROFILE_LIFETIME, Document

PAUSE_ID = "all"


class BotPause(Document, kw_only=True):
    """While it exists, `receive.lua` counts all time as an outage, so no deadline falls due.

    It outlasts /resume until every clock has been set again.
    """

    kind = "pause"
    lifetime = PROFILE_LIFETIME

    id: str
    reason: str = ""
    since: int
    lost: int
    """The total outage time at `since`."""
    ended_at: int = 0
    cursor: int | None = 0
    """How far the games have been told of its start or end. None once all have."""

    def verify(self) -> None:
        sanity.verify_moments(self.since, self.lost, self.ended_at)
