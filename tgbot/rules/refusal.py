"""Why something a player tried changes nothing."""

from enum import StrEnum, auto


class Reason(StrEnum):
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
    LOBBY_CLOSED = auto()
    LOBBY_IS_OPEN = auto()
    GAME_BEGUN = auto()
    NOT_BEGUN = auto()
    REMATCH_BEGUN = auto()
    TOO_MANY_REMATCHES = auto()
    SEATS_KEPT = auto()
    NO_COMPUTER = auto()
    NO_LOBBY = auto()
    TOO_FEW_PLAYERS = auto()
    NOT_IN_GROUP = auto()
    GROUP_LIMIT = auto()
    PLAYER_LIMIT = auto()

    NO_GAME = auto()
    UNKNOWN_GAME = auto()
    DAMAGED = auto()
    STILL_RUNNING = auto()
    ALREADY_BEGUN = auto()
    RATED_GAME = auto()
    STALE = auto()
    ANONYMOUS = auto()
    MALFORMED = auto()
    TOO_LONG = auto()
    NOT_YOUR_BUTTON = auto()
    ADMINS_ONLY = auto()
    CREATOR_ONLY = auto()
    ALREADY_VOTED = auto()
    TOO_MANY_VOTES = auto()
    NOTHING_TO_CANCEL = auto()
    GROUPS_ONLY = auto()
    UNKNOWN_ZONE = auto()
    QUIET_TOO_LONG = auto()
    TOO_MANY_REPLIES = auto()
    SPECTATORS_ONLY = auto()
    ALREADY_PREDICTED = auto()
    TOO_MANY_PREDICTIONS = auto()
    TOO_MANY_GUESTS = auto()
    KEPT_FOR_GUESTS = auto()

    NO_QUESTIONS_LEFT = auto()
    DAY_OVER = auto()
    ALREADY_TRIED = auto()
    NOT_CANCELLABLE = auto()

    UNKNOWN_TOURNAMENT = auto()
    TOURNAMENT_BEGUN = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_FULL = auto()
    TOO_FEW_ENTRANTS = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    ORGANISER_ONLY = auto()

    CHALLENGE_LAPSED = auto()
    CHALLENGE_TAKEN = auto()
    OWN_CHALLENGE = auto()
    CHALLENGER_BUSY = auto()


class Refusal(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
