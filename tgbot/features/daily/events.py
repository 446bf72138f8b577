"""The daily code's events."""

from dataclasses import dataclass
from datetime import date

from tgbot.chat.events import Event
from tgbot.chat.profiles import Group, User
from tgbot.features.daily.documents import DailyMatch
from tgbot.features.daily.rules import Result


@dataclass(frozen=True, slots=True)
class TryFinished(Event):
    """The player has guessed or given up."""

    match: DailyMatch
    result: Result


@dataclass(frozen=True, slots=True)
class LeaderboardChanged(Event):
    group: Group
    thread: int | None
    day: date
    afresh: bool = False
    """Post that day's card again at the bottom of the chat, instead of editing it."""


@dataclass(frozen=True, slots=True)
class NudgeDue(Event):
    user: User
    is_last: bool
    """No more reminders will be sent unless the user plays."""
