"""The record of two users' duels, and the index of each user's opponents."""

from tgbot.store.documents import PROFILE_LIFETIME, Document
from tgbot.store.indexes import Index


class Rivalry(Document, kw_only=True):
    """The duels between two users. Its id is theirs, the lower first."""

    kind = "rivalry"
    lifetime = PROFILE_LIFETIME

    id: str
    wins: dict[int, int] = {}
    met_as: dict[int, str] = {}
    """While they have played only as strangers: the names that each has seen of the other."""

    @staticmethod
    def id_of(one: int, other: int) -> str:
        return f"{min(one, other)}:{max(one, other)}"


def rivals_of(user_id: int) -> Index:
    return Index(f"rivals:{user_id}", PROFILE_LIFETIME)
