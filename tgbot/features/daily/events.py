"""What the daily code's use cases report."""

from dataclasses import dataclass
from datetime import date

from tgbot.chat.events import Event
from tgbot.chat.profiles import Group, User
from tgbot.features.daily.documents import DailyLeaderboard, DailyMatch
from tgbot.features.daily.rules import Result


@dataclass(frozen=True, slots=True)
class TryFinished(Event):
    """Its player has guessed or given up."""

    match: DailyMatch
    result: Result


@dataclass(frozen=True, slots=True)
class LeaderboardChanged(Event):
    group: Group
    tables: DailyLeaderboard
    day: date
    afresh: bool = False
    """That day's card is wanted at the bottom of the group."""


@dataclass(frozen=True, slots=True)
class NudgeDue(Event):
    user: User
    is_last: bool
    """No other will come unless they play."""
