"""The data in buttons and deep links. Old messages keep it for ever, so add but never change."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Protocol, Self

from tgbot.rules.drafts import GuessDraft, QuestionDraft
from tgbot.rules.plans import Slot
from tgbot.rules.player import GAME_ID_LENGTH
from tgbot.ui.payloads import Owner, Page

MAX_BYTES = 64
"""Telegram's limit on a button's data."""

EDIT_COUNTS, _TURNS = 10, 1000
"""A button's number field packs three values: slot * 10000 + edits * 1000 + the turn number."""


_GAME_ID = "[a-z0-9]{0,12}"

_TAP = re.compile(rf"([a-z]+!?):({_GAME_ID}):([0-3]?[0-9]{{1,4}}):([A-Za-z0-9_.+/-]{{0,40}})")

_LINK = re.compile(rf"([a-z]+)_({_GAME_ID})")


_ACTIONS: dict[str, "ButtonAction"] = {}


class Payload(Protocol):
    """The typed form of a tap's `detail`."""

    def encode(self) -> str: ...

    @classmethod
    def decode(cls, detail: str) -> Self:
        """Parse `detail`. Button data can be forged, so malformed data raises a `Refusal`."""


class ButtonAction(StrEnum):
    """The base of each feature's actions. A member has a name in button data, and a payload."""

    payload: type[Payload] | None

    def __new__(cls, name: str, payload: type[Payload] | None = None) -> Self:
        if name in _ACTIONS:
            raise ValueError(f"Two actions are named {name!r}")
        action = _ACTIONS[name] = str.__new__(cls, name)
        action._value_, action.payload = name, payload
        return action

    @property
    def is_move(self) -> bool:
        """Whether this action's buttons carry the draft of a question or guess."""
        return self.payload in (QuestionDraft, GuessDraft)


def action_named(name: str) -> ButtonAction | None:
    """Look up an action, so that one feature can link to another. None if it is not installed."""
    return _ACTIONS.get(name)


class Action(ButtonAction):
    """The actions that every game has."""

    OPEN = "open"
    TURN = "turn"
    PEEK = "peek"
    HAND = "hand"
    NOTEPAD = "notes", Page
    BOARD = "board"
    BOARD_PAGE = "page", Page
    BOARD_DOWN = "down"
    HERE = "here"
    HINT = "hint"
    REVIEW = "review"

    ASK = "ask", QuestionDraft
    ASK_MORE = "more", QuestionDraft
    ASK_CONFIRMED = "ask!", QuestionDraft
    GUESS = "guess", GuessDraft
    GUESS_CONFIRMED = "guess!", GuessDraft
    AIM_QUESTION = "aimask", QuestionDraft
    AIM_GUESS = "aimguess", GuessDraft
    PLAN = "plan"
    UNPLAN = "unplan"
    UNPLAN_CONFIRMED = "unplan!"
    EXTEND = "extend"
    EXTEND_CONFIRMED = "extend!"
    RESIGN = "resign"
    RESIGN_CONFIRMED = "resign!", Owner
    CANCEL = "cancel"
    CANCEL_CONFIRMED = "cancel!"
    CANCEL_REFUSED = "keep"
    DISMISS = "dismiss", Owner


class Tap(NamedTuple):
    """A button's data. A command or a deep link is turned into the tap that means the same."""

    action: ButtonAction
    game: str = ""
    turn: int = 0
    """The turn number the button was made for, so that a late tap is recognised."""
    detail: str = ""
    edits: int = 0
    """The game's `edits` when the button was made, so that a draft edited since is recognised."""
    slot: Slot = Slot.NOW
    """In any other slot the button is part of a plan, and `turn` holds a `plans.stamp`."""

    @property
    def confirms(self) -> bool:
        return self.action.endswith("!")

    def carrying(self, payload: Payload) -> "Tap":
        if type(payload) is not self.action.payload:
            raise TypeError(f"A {self.action.name} button does not carry {payload!r}")
        return self._replace(detail=payload.encode())

    def data(self) -> str:
        """Encode the callback data. Raises `ValueError` rather than make a broken button."""
        number = (self.slot * EDIT_COUNTS + (self.edits if self.detail else 0)) * _TURNS + self.turn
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
    rest, turn = divmod(int(found[3]), _TURNS)
    slot, edits = divmod(rest, EDIT_COUNTS)
    return Tap(_ACTIONS[found[1]], found[2], turn, found[4], edits, Slot(slot))


def read_link(payload: str) -> Tap | None:
    found = _LINK.fullmatch(payload)
    return Tap(_ACTIONS[found[1]], found[2]) if found and found[1] in _ACTIONS else None


def is_game_id(text: str) -> bool:
    return len(text) == GAME_ID_LENGTH and text.isalnum()
