"""`Refusal`, the exception for a request that is not allowed, and the shared reasons for one."""

from enum import StrEnum, auto


class RefusalReason(StrEnum):
    """The base class of each feature's reasons. A reason's text has the key `refusal.<value>`."""


class Reason(RefusalReason):
    GAME_OVER = auto()
    NOT_PLAYING = auto()
    YOU_ARE_OUT = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_MOVED = auto()
    TURN_MISSED = auto()
    BAD_TARGET = auto()
    BAD_REFERENCE = auto()
    BAD_CODE = auto()

    ALREADY_SEATED = auto()
    NOT_SEATED = auto()
    LOBBY_FULL = auto()
    GAME_BEGUN = auto()
    NOT_BEGUN = auto()
    SEATS_KEPT = auto()
    TOO_FEW_PLAYERS = auto()
    NOT_IN_GROUP = auto()
    NOT_SEEN_IN_GROUP = auto()
    GROUP_LIMIT = auto()
    OPENER_LIMIT = auto()
    PLAYER_LIMIT = auto()

    NO_GAME = auto()
    UNKNOWN_GAME = auto()
    DAMAGED = auto()
    STILL_RUNNING = auto()
    RATED_GAME = auto()
    STALE = auto()
    ANONYMOUS = auto()
    MALFORMED = auto()
    TOO_LONG = auto()
    NOT_YOUR_BUTTON = auto()
    ADMINS_ONLY = auto()
    ALREADY_VOTED = auto()
    TOO_MANY_VOTES = auto()
    NOTHING_TO_CANCEL = auto()
    GROUPS_ONLY = auto()
    TOO_MANY_REPLIES = auto()
    TOO_MANY_GUESTS = auto()
    KEPT_FOR_GUESTS = auto()

    NOTHING_TO_EXTEND = auto()
    ALREADY_EXTENDED = auto()

    NO_QUESTIONS_LEFT = auto()
    DAY_OVER = auto()
    NOT_CANCELLABLE = auto()


class Refusal(Exception):
    """A request is not allowed. Its handler's changes are dropped, and the user is told why."""

    def __init__(self, reason: RefusalReason, limit: int = 0) -> None:
        super().__init__(reason)
        self.reason = reason
        self.limit = limit
        """The limit that was reached, if the reason's text names one."""
