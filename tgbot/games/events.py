"""Events about games. Subscribers run at once, in the same transaction.

An event holds mutable documents, so it is valid only while it is being handled.
"""

from dataclasses import dataclass

from tgbot.chat.events import Event, GroupEvent
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.rules.moves import Ask, Guess, Move
from tgbot.rules.votes import VoteEnd
from tgbot.store.queues.messages import Post


@dataclass(frozen=True, slots=True)
class GameEvent(Event):
    match: Match


class Dealt(GameEvent):
    pass


@dataclass(frozen=True, slots=True)
class Moved(GameEvent):
    """A move of any kind was made, and then any plans that it brought on.

    After the last move, `GameEnded` follows.
    """

    move: Move
    turn_passed: bool
    mover_knows: bool
    """The mover has been shown the result already."""
    planned: tuple[Ask | Guess, ...] = ()


class GameScoring(GameEvent):
    """The game is over and nobody has been told yet: the time to update ratings and statistics."""


class GameEnded(GameEvent):
    """The game is over. Emitted once for each game, however it ended."""


class TimeRunningOut(GameEvent):
    """The player on turn is due a reminder."""


@dataclass(frozen=True, slots=True)
class ClockRestarted(GameEvent):
    """The player on turn was notified so late that their deadline has been moved."""

    seconds: int
    """How far the deadline has moved."""
    card: int
    """The id of the message that notified the player, or 0."""


class DeadlineMoved(GameEvent):
    """The deadline has changed, by a pause or by the player on turn saying where they are."""


@dataclass(frozen=True, slots=True)
class TimeGiven(GameEvent):
    by: int
    """The giver's seat."""


class BoardWanted(GameEvent):
    """The live board should be reposted at the bottom of its group."""


class BoardTurnedOff(GameEvent):
    """The game's group has changed its news setting, and no longer wants a live board."""


class ComputerStuck(GameEvent):
    """A computer player's move failed, and will be retried."""


@dataclass(frozen=True, slots=True)
class CancellationProposed(GameEvent):
    undecided: list[int]
    """The seats that have yet to agree."""


class VotesChanged(GameEvent):
    """Some players have agreed to cancel the game, but not all."""


@dataclass(frozen=True, slots=True)
class VoteEnded(GameEvent):
    """A vote to cancel has ended, and the game goes on."""

    why: VoteEnd
    voters: list[int]
    """The users who had agreed, except one who then ended the vote by refusing."""


@dataclass(frozen=True, slots=True)
class PlayerUnreachable(GameEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class PlayerReturned(GameEvent):
    seat: int


class GroupLost(GameEvent):
    """The bot cannot write in the game's group, so the game continues in private chats."""


class GroupRetried(GameEvent):
    """The game's news should be sent again to the group that refused it."""


class ResultRefused(GameEvent):
    """The group refused the game's result, so the board may still be in the chat."""


@dataclass(frozen=True, slots=True)
class NewsRefused(GameEvent):
    """The group refused a message with news of the game."""

    post: Post


@dataclass(frozen=True, slots=True)
class LobbyOpened(Event):
    opened: StoredLobby


@dataclass(frozen=True, slots=True)
class UnlistedGamesAsked(GroupEvent):
    """Asks for a group's running games that it does not list. Subscribers add to `matches`."""

    matches: list[Match]


@dataclass(frozen=True, slots=True)
class LobbyExpired(Event):
    opened: StoredLobby


@dataclass(frozen=True, slots=True)
class StakeAsked(GameEvent):
    """Asks if a user without a seat gains by the result. Subscribers add reasons to `stakes`."""

    user_id: int
    stakes: list[str]


@dataclass(frozen=True, slots=True)
class PairingAsked(Event):
    """Asks if two strangers may be paired. Subscribers add reasons against it to `objections`."""

    user_ids: tuple[int, int]
    objections: list[str]


@dataclass(frozen=True, slots=True)
class MoveTyped(Event):
    understood: bool


@dataclass(frozen=True, slots=True)
class Inviting(Event):
    """These users are about to be invited to a game. Subscribers remove any who must not be."""

    user_ids: set[int]
