"""What a tournament's use cases report."""

from dataclasses import dataclass

from tgbot.chat.events import Event
from tgbot.features.tournaments.documents import StoredTournament


@dataclass(frozen=True, slots=True)
class TournamentEvent(Event):
    stored: StoredTournament


@dataclass(frozen=True, slots=True)
class TournamentChanged(TournamentEvent):
    afresh: bool = False
    """Its card is wanted at the bottom of the group."""


@dataclass(frozen=True, slots=True)
class OptionsChanged(TournamentEvent):
    entrants: list[int]
    """Those who are to be told."""


@dataclass(frozen=True, slots=True)
class ConfirmationWanted(TournamentEvent):
    entrants: list[int]


@dataclass(frozen=True, slots=True)
class NotConfirmed(TournamentEvent):
    """It is about to begin without these entrants."""

    entrants: list[int]


class RoundPaired(TournamentEvent):
    """Its games are dealt next."""


class TournamentEnded(TournamentEvent):
    pass


@dataclass(frozen=True, slots=True)
class DroppedForAbsence(TournamentEvent):
    entrant: int


class PodiumOwed(TournamentEvent):
    """Its group turned it away, and may take it now."""
