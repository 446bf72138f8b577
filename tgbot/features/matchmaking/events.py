"""Matchmaking events."""

from dataclasses import dataclass

from tgbot.chat.events import Event
from tgbot.chat.profiles import User


@dataclass(frozen=True, slots=True)
class SearchEnded(Event):
    user: User
    found: bool
    """False if the search timed out, or the user has reached their limit of games."""
