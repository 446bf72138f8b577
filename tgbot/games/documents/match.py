"""A stored game that has begun. Each mode is a subclass, with its own traits and fields."""

from functools import lru_cache
from typing import ClassVar, Self

import msgspec

from tgbot.games.documents import compression
from tgbot.games.documents.migrations import MIGRATIONS
from tgbot.games.documents.notation import read_move, write_move
from tgbot.games.documents.sections import CancelVote, GroupDisplay, Planning, Scoring, Timing
from tgbot.games.documents.stored_game import StoredGame
from tgbot.rules.clock import QuietHours
from tgbot.rules.deal import Deal
from tgbot.rules.game import Game, Status, apply, cancel
from tgbot.rules.modes import Traits
from tgbot.rules.moves import Move
from tgbot.rules.options import Options
from tgbot.rules.player import FORGOTTEN, Player
from tgbot.rules.record import game_record
from tgbot.rules.turn_clock import TurnClock
from tgbot.store import sanity
from tgbot.store.migrations import Fields


class _Moded(msgspec.Struct):
    mode: str


class Match(StoredGame, kw_only=True, dict=True):
    """A game's deal and moves, from which `game` is replayed, with its players and clock."""

    kind = "game"
    migrations = MIGRATIONS
    mode: ClassVar[str]
    """The mode's name in Redis and in the exported record."""
    mode_traits: ClassVar[Traits]
    exported_with = "games"

    players: tuple[Player, ...]
    options: Options
    deal: Deal
    moves: list[str] = []
    cancelled: bool = False
    cancelled_by: tuple[Player, ...] = ()
    hinted: list[int] = []
    """The history indexes of the moves that had a hint. The last may not have been made yet."""
    edits: int = 0
    """Changes whenever a typed move is edited, to invalidate the buttons made for the old text."""
    quiet: QuietHours = QuietHours()
    """The hours in which this turn's clock stops."""
    deadline: int = 0
    reminder: int | None = None
    lost: int = 0
    """The bot's total outage time when `deadline` and `reminder` were worked out."""

    @property
    def game(self) -> Game:
        # Remembered here too, since hashing the deal for `_replay` is slow for so frequent a call.
        played = self.deal, tuple(self.moves)
        if self.__dict__.get("played") != played:
            self.__dict__.update(played=played, replayed=_replay(*played))
        game: Game = self.__dict__["replayed"]
        return cancel(game) if self.cancelled else game

    @property
    def traits(self) -> Traits:
        return self.mode_traits.for_players(self.players)

    @property
    def rated(self) -> bool:
        return self.traits.rated and not self.scoring.unrated

    @property
    def vote(self) -> CancelVote:
        return CancelVote.of(self)

    @property
    def display(self) -> GroupDisplay:
        return GroupDisplay.of(self)

    @property
    def scoring(self) -> Scoring:
        return Scoring.of(self)

    @property
    def timing(self) -> Timing:
        return Timing.of(self)

    @property
    def planning(self) -> Planning:
        return Planning.of(self)

    @property
    def clock(self) -> TurnClock:
        return TurnClock(self.options.turn_seconds, self.quiet, self.timing.stops_from)

    def may_plan(self, user_id: int) -> bool:
        """Whether the user is still in, and waiting for their turn in a game that has plans."""
        game, seat = self.game, self.seat_of(user_id)
        is_waiting = game.status is Status.RUNNING and seat in game.remaining and seat != game.turn
        return is_waiting and self.traits.has_plans

    def seat_of(self, user_id: int) -> int | None:
        return next((s for s, player in enumerate(self.players) if player.id == user_id), None)

    def after_outages(self, moment: int, lost: int) -> int:
        """Postpone a moment by the outages since the clock was set. `lost` is their total now."""
        since = max(lost - self.lost, 0) if self.traits.has_turn_clock else 0
        return int(self.clock.after(moment, since))

    def play(self, move: Move) -> None:
        apply(self.game, move)
        if move.player != self.game.turn and len(self.moves) in self.hinted:
            self.hinted[-1] += 1  # A resignation out of turn takes the hinted move's index.
        self.moves.append(write_move(move))
        self.planning.keep(move.player, None)

    def make_anonymous(self, user_id: int) -> None:
        self.players = tuple(FORGOTTEN if p.id == user_id else p for p in self.players)
        self.cancelled_by = tuple(FORGOTTEN if p.id == user_id else p for p in self.cancelled_by)
        for section in self.sections.values():
            section.forget(user_id)

    def scripted_reply(self) -> Move | None:
        """The move that the computer on turn must make, in a scripted mode; otherwise None."""
        return None

    def scripted_moves(self) -> set[int]:
        """The numbers, from 1, of the moves that a script dictated."""
        return set()

    def helped_moves(self) -> set[int]:
        """The numbers, from 1, of the scripted and the hinted moves, which are never judged."""
        return self.scripted_moves() | {index + 1 for index in self.hinted}

    def record(self) -> dict[str, object]:
        chat = self.venue.chat if self.venue else None
        planned = self.planning.played
        return game_record(
            self.id, chat, self.players, self.game, self.mode, rated=self.rated, planned=planned
        )

    def verify(self) -> None:
        super().verify()
        sanity.verify_quiet(self.quiet)
        sanity.verify_options(self.options)
        sanity.verify_moments(self.deadline, self.reminder or 0, self.lost)
        sanity.require(len(self.players) == len(self.game.deal.codes))
        sanity.require(self.deal.is_puzzle != self.mode_traits.has_turn_clock)

    @property
    def has_fixed_expiry(self) -> bool:
        return "had_ended_when_read" in self.__dict__

    def stored_fields(self) -> Fields:
        return super().stored_fields() | {"mode": self.mode}

    def encode(self) -> bytes:
        text = super().encode()
        return text if self.game.status is Status.RUNNING else compression.compress(text)

    @classmethod
    def _expanded(cls, stored: bytes) -> bytes:
        return compression.expand(stored)

    @classmethod
    def _from_json(cls, text: bytes) -> Self:
        modes = {each.mode: each for each in cls.__subclasses__()}
        match = msgspec.json.decode(text, type=modes[msgspec.json.decode(text, type=_Moded).mode])
        if match.game.status is not Status.RUNNING:
            match.__dict__["had_ended_when_read"] = True
        return match


class GroupMatch(Match):
    mode = "group"
    mode_traits = Traits(
        rated=True, has_rematch=True, practice_with_computers=True, shown_in_group=True
    )


class PrivateMatch(Match):
    """A game among invited people, without a group."""

    mode = "private"
    mode_traits = Traits(hints=True, has_rematch=True)


class SoloMatch(Match):
    """One person against computers, without a group."""

    mode = "solo"
    mode_traits = Traits(hints=True, has_rematch=True)


@lru_cache(maxsize=2048)
def _replay(deal: Deal, moves: tuple[str, ...]) -> Game:
    """Replay the moves. Recursive and cached, so that a new move costs one step, not a replay."""
    if moves:
        return apply(_replay(deal, moves[:-1]), read_move(moves[-1]))
    sanity.verify_deal(deal)
    return Game(deal)
