"""Sections of a stored game: groups of fields that only one part of the core uses."""

from typing import TYPE_CHECKING

from msgspec import field

from tgbot.rules.rating import ForgottenPlayer, Unrated
from tgbot.store import sanity
from tgbot.store.documents import Section

if TYPE_CHECKING:
    from tgbot.games.documents.match import Match


class CancelVote(Section):
    stored_in = "game"

    voters: list[int] = field(default=[], name="cancel_votes")
    """The ids of the users who have agreed."""
    is_offered: bool = field(default=False, name="cancel_offered")
    """Cards that offer to cancel have been sent, whether or not anyone has agreed."""
    proposals: int = field(default=0, name="cancel_proposals")
    """How many votes have been started in this turn."""


class GroupDisplay(Section):
    """The state of a game's messages in its group."""

    stored_in = "game"

    is_lost: bool = field(default=False, name="adrift")
    """The bot cannot write in the group. News goes to private chats, and the group is retried."""
    moves_when_shut_out: int | None = None
    """How many moves the group had been shown when Telegram reported the bot removed or muted."""
    board_at: int = 0
    """When the live board was last posted."""
    turn_cards: list[str] = []
    """The names of the group's cards that are deleted when this turn ends."""
    resign_cards: list[int] = []
    """The seats whose card to confirm resigning is in the group."""
    panels: list[int] = []
    """The seats of the players who have opened the game in a panel."""
    watchers: list[int] = []
    """The ids of the latest spectators who have opened the game in a panel."""

    def verify(self, match: "Match") -> None:
        sanity.verify_moments(self.board_at)
        sanity.verify_places(self.panels, len(match.players))

    def forget(self, user_id: int) -> None:
        self.watchers = [watcher for watcher in self.watchers if watcher != user_id]


class Scoring(Section):
    """How the game's result counts for ratings and duel records."""

    stored_in = "game"

    unrated: Unrated | None = None
    """Why the result was not rated, although the mode is a rated one."""
    charged: list[int] = []
    """The seats that left before their first move, with no free exit left that day."""
    forgotten_seats: dict[int, ForgottenPlayer] = {}
    """By seat, until the game ends: what rating needs to know of players who used /forgetme."""
    duels_won: tuple[int, ...] = ()
    """After a duel: each seat's wins against the other, this game included."""
    losses_before: int = 0
    """After a duel: how many in a row its winner had lost to the other."""

    def verify(self, match: "Match") -> None:
        sanity.require(len(self.duels_won) in (0, len(match.players)))
