"""The record of two users' duels, and the index of each user's opponents."""

from tgbot.store.documents import PROFILE_LIFETIME, Document
from tgbot.store.indexes import Index


class Rivalry(Document, kw_only=True):
    """The results of the duels between two users. Its id is their two ids, the lower first."""

    kind = "rivalry"
    lifetime = PROFILE_LIFETIME

    id: str
    wins: dict[int, int] = {}
    lost_in_a_row: dict[int, int] = {}
    """By user id: the duels lost since their last win. Empty in records of formats 1 and 2."""
    met_as: dict[int, str] = {}
    """By user id: the name that the opponent saw, as long as they have met only as strangers."""

    @staticmethod
    def id_of(one: int, other: int) -> str:
        return f"{min(one, other)}:{max(one, other)}"


def rivals_of(user_id: int) -> Index:
    return Index(f"rivals:{user_id}", PROFILE_LIFETIME)
