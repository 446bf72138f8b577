"""Those who have asked to be forgotten, and may still be named somewhere."""

from tgbot.store.documents import PROFILE_LIFETIME, Document
from tgbot.store.search import Place, Wanted

QUEUE = "queue"
"""The id of the only one."""


class Forgetting(Document, kw_only=True):
    """A queue, of which only the first is being searched for. It is deleted when it is empty."""

    kind = "forgetting"
    lifetime = PROFILE_LIFETIME

    id: str
    waiting: list[Wanted] = []
    new_games: dict[int, list[str]] = {}
    """Played or predicted by those of them who have come back. They stay in these."""
    place: Place = Place()
    is_clean: bool = False
    """This pass has had nothing to change so far, and nothing could be added behind it."""
