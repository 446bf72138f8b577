"""Tournament events. An entrant is identified by their index in `Tournament.entrants`."""

from dataclasses import dataclass

from tgbot.chat.events import Event
from tgbot.features.tournaments.documents import StoredTournament


@dataclass(frozen=True, slots=True)
class TournamentEvent(Event):
    stored: StoredTournament


@dataclass(frozen=True, slots=True)
class TournamentChanged(TournamentEvent):
    afresh: bool = False
    """Post the card again at the bottom of the chat, instead of editing it."""


@dataclass(frozen=True, slots=True)
class OptionsChanged(TournamentEvent):
    entrants: list[int]


@dataclass(frozen=True, slots=True)
class ConfirmationWanted(TournamentEvent):
    entrants: list[int]


@dataclass(frozen=True, slots=True)
class NotConfirmed(TournamentEvent):
    """The tournament is about to begin without these entrants, who did not confirm."""

    entrants: list[int]


class RoundPaired(TournamentEvent):
    """A round has been paired. Its games begin straight after this event."""


class TournamentEnded(TournamentEvent):
    pass


@dataclass(frozen=True, slots=True)
class DroppedForAbsence(TournamentEvent):
    entrant: int


class PodiumRetryDue(TournamentEvent):
    """The group refused the podium message, and it is time to retry."""
