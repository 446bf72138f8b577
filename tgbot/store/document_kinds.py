"""Every kind of document, by the first part of its key."""

from tgbot.store.counts import DailyCount
from tgbot.store.daily import Puzzle, Ranking, Secret
from tgbot.store.documents import Document, Group, Match, OpenLobby, Scores, User
from tgbot.store.forgetting import Forgetting
from tgbot.store.opponents import Challenge, Ladder, Rivalry, WaitingList
from tgbot.store.tournaments import Contest

_KINDS: tuple[type[Document], ...] = (
    Match, OpenLobby, User, Group, Scores, Secret, Puzzle, Ranking, Contest, WaitingList, Ladder,
    Rivalry, Challenge, Forgetting, DailyCount,
)  # fmt: skip
DOCUMENTS = {kind.kind: kind for kind in _KINDS}
