"""What the search for an opponent reports."""

from dataclasses import dataclass

from tgbot.chat.events import Event
from tgbot.chat.profiles import User


@dataclass(frozen=True, slots=True)
class SearchEnded(Event):
    user: User
    found: bool
    """Otherwise it has lapsed."""
