"""What use cases report. Subscribers hear of it at once, inside the same transaction.

An event holds the live documents, so it describes them only while it is being handled.
"""

from dataclasses import dataclass

from tgbot.chat.events import Event
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.rules.moves import Move
from tgbot.rules.votes import VoteEnd
from tgbot.store.queues.messages import Post


@dataclass(frozen=True, slots=True)
class GameEvent(Event):
    match: Match


class Dealt(GameEvent):
    pass


@dataclass(frozen=True, slots=True)
class Moved(GameEvent):
    """Any move. `GameEnded` follows the last."""

    move: Move
    turn_passed: bool
    mover_knows: bool
    """The mover has been shown the result already."""


class GameScoring(GameEvent):
    """The game is over and nobody has been told yet: the time to update ratings and statistics."""


class GameEnded(GameEvent):
    """Once for each game, however it ended."""


class TimeRunningOut(GameEvent):
    """For the player on turn."""


@dataclass(frozen=True, slots=True)
class ClockRestarted(GameEvent):
    """The player on turn was told so late that the deadline they were given is wrong."""

    seconds: int
    """How far it has moved."""
    card: int
    """The message that told them, or 0."""


class BoardWanted(GameEvent):
    """At the bottom of its group."""


class BoardTurnedOff(GameEvent):
    """Its group has chosen other news."""


class ComputerStuck(GameEvent):
    """Its move failed, and will be tried again."""


@dataclass(frozen=True, slots=True)
class CancellationProposed(GameEvent):
    undecided: list[int]
    """The seats that have yet to agree."""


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


class GroupLost(GameEvent):
    """The game goes on in private chats."""


class GroupRetried(GameEvent):
    """The group that turned the game away may take it again."""


class ResultRefused(GameEvent):
    """By its group, where its board may still stand."""


@dataclass(frozen=True, slots=True)
class NewsRefused(GameEvent):
    """The group turned this letter away."""

    post: Post


@dataclass(frozen=True, slots=True)
class LobbyExpired(Event):
    opened: StoredLobby


@dataclass(frozen=True, slots=True)
class StakeAsked(GameEvent):
    """Does this user, who has no seat, gain by the result? A subscriber appends why they do."""

    user_id: int
    stakes: list[str]
