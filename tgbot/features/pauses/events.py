"""The start and the end of a pause."""

from dataclasses import dataclass

from tgbot.chat.events import PauseChanged
from tgbot.games.documents.match import Match
from tgbot.rules.player import Player


@dataclass(frozen=True, slots=True)
class ClocksSwitched(PauseChanged):
    matches: list[Match]
    by: Player | None
    """None if the pause has run out."""
    thread: int | None
