"""The event of a group's riddle."""

from dataclasses import dataclass

from tgbot.chat.events import Event
from tgbot.features.riddles.documents import StoredRiddle


@dataclass(frozen=True, slots=True)
class RiddleChanged(Event):
    """A group's riddle was posted, asked for again, answered or closed."""

    stored: StoredRiddle
    afresh: bool
    """Its card is to be sent anew, and not edited."""
