"""What is stored for the daily code, besides the tries, which are games."""

from datetime import date

from tgbot.rules.cards import Table
from tgbot.rules.clock import DAY
from tgbot.rules.daily import Score
from tgbot.store import plausibility
from tgbot.store.documents import PROFILE_LIFETIME, Document

DAY_LIFETIME = 3 * DAY


class Secret(Document, kw_only=True):
    """Every day's code follows from it. Each new day renews it."""

    kind = "secret"
    lifetime = PROFILE_LIFETIME

    id: str
    value: str

    def __repr__(self) -> str:
        return "Secret(…)"


class Puzzle(Document, kw_only=True):
    """One day's table as first dealt, so that not even an upgrade changes it during the day."""

    kind = "puzzle"
    lifetime = DAY_LIFETIME

    id: str
    table: Table
    forgotten: list[str] = []
    """A digest of each who tried it and was then forgotten. They get no second try."""

    def verify(self) -> None:
        plausibility.verify_table(self.table, seats=2)


class Ranking(Document, kw_only=True):
    """A group's tables, by user id. Its id is the group's lane, which outlasts an upgrade."""

    kind = "ranking"
    lifetime = 40 * DAY

    id: int
    days: dict[date, dict[int, Score]] = {}
    """Those of today and yesterday that have a card."""
    months: dict[int, dict[int, Score]] = {}
    thread: int | None = None
    """Where the last card was posted."""

    def verify(self) -> None:
        for month in self.months:
            plausibility.verify_month(month)
