"""What this feature stores: counters, when each profile was active, bans and reports."""

from datetime import date

from tgbot.chat.profiles import Group, User
from tgbot.features.owner.rules import DAYS
from tgbot.games.documents.match import Match
from tgbot.rules.clock import DAY
from tgbot.store.documents import Document, Section
from tgbot.store.indexes import Histogram
from tgbot.store.keys import declare_histograms

declare_histograms("usage")


def usage_on(day: date) -> Histogram:
    return Histogram(f"usage:{day}", (DAYS + 1) * DAY)


class PlayerActivity(Section):
    stored_in = User.kind

    active_on: date | None = None
    came_on: date | None = None
    """None for someone who played before days were counted."""
    has_finished: bool = False
    has_returned: bool = False


class GroupActivity(Section):
    stored_in = Group.kind

    active_on: date | None = None


class GameLength(Section):
    stored_in = Match.kind

    began_at: int = 0
    """Kept while the game runs."""


class Ban(Document, kw_only=True):
    """Its id is a hash of the user's or the group's, so it outlasts /forgetme."""

    kind = "ban"
    lifetime = 3650 * DAY

    id: str


class Report(Document, kw_only=True):
    """One player has reported another. Its id is a hash of their two, so it outlasts /forgetme."""

    kind = "report"
    lifetime = Ban.lifetime

    id: str
