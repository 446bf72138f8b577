"""Short notes on where a user's conversation stands. No game depends on them."""

from enum import StrEnum, auto


class Note(StrEnum):
    DRAFT = auto()
    """The wizard step that they have open, which typed words would finish."""
    SHOWN = auto()
    """The game that they were last shown in private."""
    TYPED = auto()
    """Their latest typed moves, so that editing one renews its card."""
    PROMPT = auto()
    """The group that last asked them to come to the private chat."""
    ALBUM = auto()
    """The album that they were last answered about."""

    def key(self, user_id: int) -> str:
        return f"{self}:{user_id}"
