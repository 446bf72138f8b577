"""Small per-user values that hold the state of a conversation. No game depends on them."""

from enum import StrEnum, auto


class Note(StrEnum):
    DRAFT = auto()
    """The user's open wizard step, which typed text can complete."""
    SHOWN = auto()
    """The game that the user was last shown in private."""
    TYPED = auto()
    """The user's latest typed moves, so that editing such a message updates its card."""
    PROMPT = auto()
    """The group in which the user was last asked to open the private chat."""
    ALBUM = auto()
    """The last album that the bot answered, so that its other pictures get no reply."""

    def key(self, user_id: int) -> str:
        return f"{self}:{user_id}"
