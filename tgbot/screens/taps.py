"""What buttons and deep links carry. Old messages keep these for ever: add, never change."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Protocol, Self

from tgbot.rules.player import GAME_ID_LENGTH

MAX_BYTES = 64
"""Telegram's limit on a button's data."""
EDIT_COUNTS, _TURNS = 10, 1000
"""A button's number has four digits: the last digit of the count of edits, then the turn."""


class Action(StrEnum):
    NEW_GAME = "new"
    JOIN = "join"
    LEAVE = "leave"
    BEGIN = "begin"
    SET_OPTION = "option"
    ADD_COMPUTER = "add"
    DROP_COMPUTER = "drop"
    FREE_SEATS = "free"
    CLOSE_LOBBY = "close"
    CLOSE_CONFIRMED = "close!"
    LOBBY = "lobby"
    LOBBY_OPTIONS = "options"
    LOBBY_COMPUTERS = "levels"
    REMATCH = "rematch"
    SOLO = "solo"
    LESSON = "lesson"
    SKIP_LESSON = "skip"

    OPEN = "open"
    TURN = "turn"
    PEEK = "peek"
    HAND = "hand"
    BOARD = "board"
    BOARD_PAGE = "page"
    BOARD_DOWN = "down"
    HERE = "here"
    PREDICT = "predict"
    PREDICT_CONFIRMED = "predict!"
    HINT = "hint"
    REVIEW = "review"

    ASK = "ask"
    ASK_MORE = "more"
    ASK_CONFIRMED = "ask!"
    GUESS = "guess"
    GUESS_CONFIRMED = "guess!"
    AIM_QUESTION = "aimask"
    AIM_GUESS = "aimguess"
    RESIGN = "resign"
    RESIGN_CONFIRMED = "resign!"
    CANCEL = "cancel"
    CANCEL_CONFIRMED = "cancel!"
    CANCEL_REFUSED = "keep"
    DISMISS = "dismiss"

    START = "start"
    GAMES = "games"
    STATS = "stats"
    TOP = "top"
    RULES = "rules"
    HELP = "help"
    PRIVACY = "privacy"
    LANGUAGE = "language"
    FORGET = "forget"
    FORGET_CONFIRMED = "forget!"

    SETTINGS = "settings"
    SET_DEFAULT = "default"
    SET_NEWS = "news"
    QUIET_HOURS = "quiet"
    ZONE = "zone"
    SET_MORNINGS = "mornings"

    DAILY = "daily"
    DAILY_BY_CARD = "try"
    NUDGE = "nudge"

    TOURNAMENT = "tournament"
    SIGN_UP = "signup"
    WITHDRAW = "withdraw"
    WITHDRAW_CONFIRMED = "withdraw!"
    TOURNAMENT_OPTIONS = "unfold"
    SET_TOURNAMENT_OPTION = "choose"
    BEGIN_TOURNAMENT = "pair"
    STOP_TOURNAMENT = "stop"
    STOP_CONFIRMED = "stop!"
    STANDINGS = "standings"

    COMPUTERS = "computers"
    PLAY = "play"
    SEEK = "seek"
    STOP_SEEKING = "unseek"
    LADDER = "ladder"
    ACCEPT = "accept"


_GAME_ID = "[a-z0-9]{0,12}"
_TAP = re.compile(rf"([a-z]+!?):({_GAME_ID}):([0-9]{{1,4}}):([A-Za-z0-9_.+/-]{{0,40}})")
_LINK = re.compile(rf"([a-z]+)_({_GAME_ID})")
_ACTIONS = {action.value: action for action in Action}


class Payload(Protocol):
    """The typed form of a tap's `detail`."""

    @property
    def actions(self) -> tuple[Action, ...]:
        """Those whose buttons carry it."""

    def encode(self) -> str: ...

    @classmethod
    def decode(cls, detail: str) -> Self:
        """Buttons can be forged, so what does not fit raises a `Refusal`."""


class Tap(NamedTuple):
    """A button's data. A command or a deep link is turned into the tap that means the same."""

    action: Action
    game: str = ""
    turn: int = 0
    """The turn number the button was made for, so that a late tap is recognised."""
    detail: str = ""
    edits: int = 0
    """With a half-made move: its game's `edits`, so that words since edited are recognised."""

    @property
    def confirms(self) -> bool:
        return self.action.endswith("!")

    def carrying(self, payload: Payload) -> "Tap":
        if self.action not in payload.actions:
            raise TypeError(f"A {self.action.name} button does not carry {payload!r}")
        return self._replace(detail=payload.encode())

    def data(self) -> str:
        """Raises `ValueError` rather than make a button that would not work."""
        number = self.turn + (self.edits * _TURNS if self.detail else 0)
        data = f"{self.action}:{self.game}:{number}:{self.detail}"
        if len(data.encode()) > MAX_BYTES:
            raise ValueError(f"{data!r} is longer than {MAX_BYTES} bytes")
        if not _TAP.fullmatch(data):
            raise ValueError(f"{data!r} could not be read back")
        return data

    def link(self, bot_username: str) -> str:
        return f"https://t.me/{bot_username}?start={self.action}_{self.game}"


@lru_cache(maxsize=256)  # Every handler asks about the same tap.
def read_tap(data: str) -> Tap | None:
    found = _TAP.fullmatch(data)
    if not found or found[1] not in _ACTIONS:
        return None
    edits, turn = divmod(int(found[3]), _TURNS)
    return Tap(_ACTIONS[found[1]], found[2], turn, found[4], edits)


def read_link(payload: str) -> Tap | None:
    found = _LINK.fullmatch(payload)
    return Tap(_ACTIONS[found[1]], found[2]) if found and found[1] in _ACTIONS else None


def is_game_id(text: str) -> bool:
    return len(text) == GAME_ID_LENGTH and text.isalnum()
