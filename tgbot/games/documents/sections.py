"""Sections of a stored game: groups of fields that only one part of the core uses."""

from typing import TYPE_CHECKING

from msgspec import Struct, field

from tgbot.games.documents.notation import read_move, write_move
from tgbot.rules.clock import QuietHours
from tgbot.rules.game import Game, check
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.plans import Drop, Plan, Slot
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


class Timing(Section):
    """What a running game's clock needs beside its deadline."""

    stored_in = "game"

    runs_since: int = 0
    stops_from: int = 0
    """See `TurnClock`."""
    stops: dict[int, list[tuple[int, int]]] = {}
    """By seat: when its clock was stopped by quiet hours in the last day."""
    paused_until: int = 0
    """While the group is paused: the latest end of the pause, from which the deadline counts."""
    was_extended: bool = False
    """An opponent has given more time in this turn."""
    group_zone: str = ""
    """The group's time zone, if the clock follows another."""

    def verify(self, match: "Match") -> None:
        sanity.verify_moments(self.runs_since, self.stops_from, self.paused_until)
        sanity.verify_quiet(QuietHours(zone=self.group_zone) if self.group_zone else match.quiet)


class StoredPlan(Struct, frozen=True, omit_defaults=True):
    """A planned move, in notation. `rules.plans.Plan` explains the fields."""

    move: str
    despite: tuple[Drop, ...] = ()
    branches: "dict[Slot, StoredPlan]" = {}

    @classmethod
    def of(cls, plan: Plan) -> "StoredPlan":
        branches = {slot: cls.of(each) for slot, each in plan.branches.items()}
        return cls(write_move(plan.move), plan.despite, branches)

    def read(self) -> Plan:
        move = read_move(self.move)
        if not isinstance(move, Ask | Guess):
            raise ValueError("not a move that can be planned")
        return Plan(move, self.despite, {slot: each.read() for slot, each in self.branches.items()})


class Planning(Section):
    """The players' secret plans, and the moves that came of them."""

    stored_in = "game"

    plans: dict[int, StoredPlan] = {}
    """By seat."""
    played: list[int] = field(default=[], name="planned")
    """The history indexes of the moves that were played from a plan."""
    dropped: Drop | None = field(default=None, name="plan_dropped")
    """Why the player on turn had their plan dropped, if they did."""

    def of_seat(self, seat: int | None) -> Plan | None:
        return self.plans[seat].read() if seat is not None and seat in self.plans else None

    def keep(self, seat: int, plan: Plan | None) -> None:
        self.plans.pop(seat, None)
        if plan:
            self.plans[seat] = StoredPlan.of(plan)

    def verify(self, match: "Match") -> None:
        sanity.verify_places(self.played, len(match.moves))
        for seat, stored in self.plans.items():
            plan = stored.read()
            for each in (plan, *plan.branches.values()):
                sanity.require(each.move.player == seat)
                check(Game(match.deal, turn=seat), each.move)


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
