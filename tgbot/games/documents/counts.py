"""How much of a daily limit has been used."""

from tgbot.rules.clock import DAY
from tgbot.store import sanity
from tgbot.store.documents import Document


class DailyCount(Document, kw_only=True):
    """A counter whose id is a hash of the limit, the day and the players, so /forgetme keeps it."""

    kind = "count"
    lifetime = 2 * DAY

    id: str
    used: int = 0

    def verify(self) -> None:
        sanity.verify_counts(self.used)
