"""Why a lobby closes, or a request is refused. `Lobby` itself is in `tgbot.rules.lobby`."""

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
