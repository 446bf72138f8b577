"""Why a lobby closes, and why a request about one is refused. The lobby itself is a core rule."""

from enum import StrEnum, auto

from tgbot.rules.refusal import RefusalReason


class LobbyReason(RefusalReason):
    LOBBY_IS_OPEN = auto()
    LOBBY_CLOSED = auto()
    REMATCH_BEGUN = auto()
    TOO_MANY_REMATCHES = auto()
    NO_COMPUTER = auto()
    NO_LOBBY = auto()
    CREATOR_ONLY = auto()


class Closing(StrEnum):
    BEGUN = auto()
    CANCELLED = auto()
    EMPTY = auto()
    LEFT = auto()
    EXPIRED = auto()
    GROUP_LOST = auto()
    DECLINED = auto()
    """Nobody is left to play the rematch with."""
