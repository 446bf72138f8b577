"""What use cases report. Subscribers hear of it at once, inside the same transaction.

An event holds the live documents, so it describes them only while it is being handled.
"""

from dataclasses import dataclass
from datetime import date

from tgbot.rules.daily import Result
from tgbot.rules.lobby import Closing
from tgbot.rules.moves import Move
from tgbot.rules.player import Player
from tgbot.rules.votes import VoteEnd
from tgbot.store.daily import Ranking
from tgbot.store.documents import Group, Match, OpenLobby, User
from tgbot.store.queues import Letter
from tgbot.store.tournaments import Contest


@dataclass(frozen=True, slots=True)
class Event:
    pass


@dataclass(frozen=True, slots=True)
class GroupWelcomed(Event):
    group: Group
    thread: int | None


@dataclass(frozen=True, slots=True)
class MessageOutdated(Event):
    """One of the bot's own in a group has had its time, or has been replaced."""

    group: Group
    message_id: int
    failures: int
    """Of earlier tries at removing it."""


@dataclass(frozen=True, slots=True)
class GameEvent(Event):
    match: Match


@dataclass(frozen=True, slots=True)
class Dealt(GameEvent):
    pass


@dataclass(frozen=True, slots=True)
class Moved(GameEvent):
    """Any move. `Ended` follows the last."""

    move: Move
    turn_passed: bool
    mover_knows: bool
    """The mover has been shown the result already."""


@dataclass(frozen=True, slots=True)
class Ended(GameEvent):
    """Once for each game, however it ended."""


@dataclass(frozen=True, slots=True)
class TimeRunningOut(GameEvent):
    """For the player on turn."""


@dataclass(frozen=True, slots=True)
class ClockRestarted(GameEvent):
    """The player on turn was told so late that the deadline they were given is wrong."""

    seconds: int
    """How far it has moved."""
    card: int
    """The message that told them, or 0."""


@dataclass(frozen=True, slots=True)
class BoardWanted(GameEvent):
    """At the bottom of its group."""


@dataclass(frozen=True, slots=True)
class BoardTurnedOff(GameEvent):
    """Its group has chosen other news."""


@dataclass(frozen=True, slots=True)
class ComputerStuck(GameEvent):
    """Its move failed, and will be tried again."""


@dataclass(frozen=True, slots=True)
class CancellationProposed(GameEvent):
    undecided: list[int]
    """The seats that have yet to agree."""


@dataclass(frozen=True, slots=True)
class VotesChanged(GameEvent):
    """Some want to cancel the game, but not all."""


@dataclass(frozen=True, slots=True)
class VoteEnded(GameEvent):
    """The game goes on."""

    why: VoteEnd
    voters: list[int]
    """The users who had agreed, and have not taken it back."""


@dataclass(frozen=True, slots=True)
class PlayerUnreachable(GameEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class PlayerReturned(GameEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class GroupLost(GameEvent):
    """The game goes on in private chats."""


@dataclass(frozen=True, slots=True)
class GroupRetried(GameEvent):
    """The group that turned the game away may take it again."""


@dataclass(frozen=True, slots=True)
class ResultRefused(GameEvent):
    """By its group, where its board may still stand."""


@dataclass(frozen=True, slots=True)
class Undelivered(GameEvent):
    """The group turned this letter away."""

    letter: Letter


@dataclass(frozen=True, slots=True)
class LobbyEvent(Event):
    opened: OpenLobby


@dataclass(frozen=True, slots=True)
class LobbyChanged(LobbyEvent):
    came: Player | None = None
    went: Player | None = None
    """Someone who was seated or awaited."""


@dataclass(frozen=True, slots=True)
class RematchOffered(LobbyEvent):
    pass


@dataclass(frozen=True, slots=True)
class LobbyClosed(LobbyEvent):
    why: Closing
    by: Player | None = None
    """Whoever closed it, or left it last."""


@dataclass(frozen=True, slots=True)
class JoiningFromPrivate(LobbyEvent):
    """Someone takes a seat in a group's lobby from their private chat, or invited there."""

    user: User


@dataclass(frozen=True, slots=True)
class LeftLobby(LobbyEvent):
    user: User


@dataclass(frozen=True, slots=True)
class TryFinished(GameEvent):
    """By its player, at a daily code. It follows `Ended`."""

    result: Result


@dataclass(frozen=True, slots=True)
class RankingChanged(Event):
    group: Group
    ranking: Ranking
    day: date
    afresh: bool = False
    """That day's card is wanted at the bottom of the group."""


@dataclass(frozen=True, slots=True)
class NudgeDue(Event):
    user: User
    is_last: bool
    """No other will come unless they play."""


@dataclass(frozen=True, slots=True)
class TournamentEvent(Event):
    contest: Contest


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


@dataclass(frozen=True, slots=True)
class RoundPaired(TournamentEvent):
    """Its games are dealt next."""


@dataclass(frozen=True, slots=True)
class TournamentEnded(TournamentEvent):
    pass


@dataclass(frozen=True, slots=True)
class DroppedForAbsence(TournamentEvent):
    entrant: int


@dataclass(frozen=True, slots=True)
class UserForgotten(Event):
    """Their profile is about to be deleted."""

    user: User


@dataclass(frozen=True, slots=True)
class SearchEnded(Event):
    user: User
    found: bool
    """Otherwise it has lapsed."""


@dataclass(frozen=True, slots=True)
class PodiumOwed(TournamentEvent):
    """Its group turned it away, and may take it now."""
