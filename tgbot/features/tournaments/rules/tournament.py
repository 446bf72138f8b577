"""A Swiss tournament of duels. An entrant is identified by their index in sign-up order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from tgbot.rules.clock import HOUR, MINUTE
from tgbot.rules.game import Game, Status
from tgbot.rules.moves import Miss
from tgbot.rules.options import Options
from tgbot.rules.player import Player
from tgbot.rules.refusal import Refusal, RefusalReason
from tgbot.rules.turn_clock import LONG_CLOCK

MIN_ENTRANTS, MAX_ENTRANTS, MEDALS = 4, 64, 3
SIGN_UP_SECONDS = 47 * HOUR
"""Just under 48 hours, after which Telegram would not let the bot delete the card."""
CONFIRMED_SECONDS = 10 * MINUTE
"""With a short clock, only those who have signed up or confirmed within this time are paired."""
ROLL_CALL_SECONDS = 2 * MINUTE
"""How long unconfirmed entrants get to confirm."""
WIN, DRAW = 2, 1
"""Scores are counted in half points."""


class TournamentReason(RefusalReason):
    UNKNOWN_TOURNAMENT = auto()
    TOURNAMENT_BEGUN = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_FULL = auto()
    TOO_FEW_ENTRANTS = auto()
    TOO_FEW_CONFIRMED = auto()
    ENTRANT_CANNOT_STOP = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    ORGANISER_ONLY = auto()


class Ending(StrEnum):
    PLAYED_OUT = auto()
    STOPPED = auto()
    NEVER_BEGUN = auto()


@dataclass(frozen=True, slots=True)
class Pairing:
    entrants: tuple[int, ...]
    """The first mover and their opponent, or one entrant with a bye. A second bye scores 0."""
    game: str = ""
    halves: tuple[int, ...] = ()
    """Each entrant's score in half points. Empty while the game runs."""

    @property
    def is_bye(self) -> bool:
        return len(self.entrants) == 1


Round = tuple[Pairing, ...]


@dataclass(frozen=True, slots=True)
class EntrantRecord:
    """One entrant's record of finished games and byes."""

    halves: int = 0
    opponents: tuple[int, ...] = ()
    started: tuple[bool, ...] = ()
    """Whether they moved first, for each game in order."""
    had_bye: bool = False
    wins: int = 0
    """Games won, not counting byes."""


class _Merit(NamedTuple):
    """An entrant's ranking key, most significant field first."""

    halves: int
    has_played: bool
    against: int
    wins: int
    fewer_starts: int


@dataclass(frozen=True, slots=True)
class Place:
    number: int
    """The rank, from 1. Tied entrants share one."""
    entrant: int
    halves: int
    opponents_halves: int


@dataclass(frozen=True, slots=True)
class Tournament:
    organiser: int
    """The organiser's user id, or 0 if there is none."""
    options: Options
    entrants: tuple[Player, ...] = ()
    gone: tuple[int, ...] = ()
    """The entrants who have dropped out. They keep their points, but are not paired again."""
    rounds: tuple[Round, ...] = ()
    ending: Ending | None = None
    ended_by: Player | None = None
    ended_in_format_2: bool = False
    """Keep the places as announced: by the older tie-break, and with medals even if stopped."""

    @property
    def is_signing_up(self) -> bool:
        return not (self.rounds or self.ending)

    @property
    def planned_rounds(self) -> int:
        """⌈log₂ n⌉ + 1."""
        return (len(self.entrants) - 1).bit_length() + 1

    @property
    def active(self) -> list[int]:
        return [entrant for entrant in range(len(self.entrants)) if entrant not in self.gone]

    @property
    def being_played(self) -> list[Pairing]:
        return [each for last in self.rounds[-1:] for each in last if not each.halves]

    @property
    def has_a_result(self) -> bool:
        """Whether anyone has scored in a game, rather than by a bye."""
        return any(any(p.halves) and not p.is_bye for each in self.rounds for p in each)

    @property
    def has_a_podium(self) -> bool:
        return self.ending is Ending.PLAYED_OUT or self.ended_in_format_2

    @property
    def has_short_clock(self) -> bool:
        """Whether the turn clock is too short to pause in quiet hours."""
        return self.options.turn_seconds < LONG_CLOCK

    def entrant_of(self, user_id: int) -> int | None:
        return next((at for at, each in enumerate(self.entrants) if each.id == user_id), None)

    def has_entered(self, user_id: int) -> bool:
        """Whether the user is an entrant, even one who withdrew after the start."""
        return self.entrant_of(user_id) is not None

    def is_in(self, user_id: int) -> bool:
        """Whether the user is an entrant who has not dropped out."""
        return self.entrant_of(user_id) in self.active

    def names(self, user_id: int) -> bool:
        stopper = self.ended_by.id if self.ended_by else None
        return self.has_entered(user_id) or user_id in (self.organiser, stopper)

    def check_not_over(self) -> None:
        if self.ending:
            raise Refusal(TournamentReason.TOURNAMENT_OVER)

    def check_signing_up(self) -> None:
        self.check_not_over()
        if self.rounds:
            raise Refusal(TournamentReason.TOURNAMENT_BEGUN)

    def with_entrant(self, player: Player) -> "Tournament":
        self.check_signing_up()
        if self.entrant_of(player.id) is not None:
            raise Refusal(TournamentReason.ALREADY_ENTERED)
        if len(self.entrants) == MAX_ENTRANTS:
            raise Refusal(TournamentReason.TOURNAMENT_FULL, limit=MAX_ENTRANTS)
        entrants = (*self.entrants, player)
        return replace(self, entrants=entrants, organiser=self.organiser or player.id)

    def without(self, entrant: int) -> "Tournament":
        if self.rounds:
            return replace(self, gone=tuple(dict.fromkeys((*self.gone, entrant))))
        return replace(self, entrants=self.entrants[:entrant] + self.entrants[entrant + 1 :])

    def with_result(self, game_id: str, game: Game | None) -> "Tournament":
        halves = tuple(_halves(game, seat) if game else 0 for seat in (0, 1))
        *earlier, last = self.rounds
        scored = tuple(replace(p, halves=halves) if p.game == game_id else p for p in last)
        return replace(self, rounds=(*earlier, scored))

    def careers(self) -> list[EntrantRecord]:
        careers = [EntrantRecord()] * len(self.entrants)
        for pairing in (pairing for each in self.rounds for pairing in each if pairing.halves):
            for seat, entrant in enumerate(pairing.entrants):
                so_far = careers[entrant]
                careers[entrant] = EntrantRecord(
                    so_far.halves + pairing.halves[seat],
                    so_far.opponents + tuple(e for e in pairing.entrants if e != entrant),
                    so_far.started + (() if pairing.is_bye else (seat == 0,)),
                    so_far.had_bye or pairing.is_bye,
                    so_far.wins + (pairing.halves[seat] == WIN and not pairing.is_bye),
                )
        return careers

    def standings(self) -> list[Place]:
        """By points; then by opponents' points, by more wins in games, and by fewer starts.

        A bye counts as a game against someone with the player's own points. Whoever has played
        no game comes after those with the same points who have.
        """
        careers = self.careers()
        merits = [self._merit(each, careers) for each in careers]
        places = (
            Place(1 + sum(other > merit for other in merits), at, merit.halves, merit.against)
            for at, merit in enumerate(merits)
        )
        return sorted(places, key=lambda place: place.number)

    def _merit(self, own: EntrantRecord, careers: list[EntrantRecord]) -> _Merit:
        against, starts = sum(careers[other].halves for other in own.opponents), sum(own.started)
        if self.ended_in_format_2:
            return _Merit(own.halves, True, against, 0, -starts)
        against += own.halves * own.had_bye
        return _Merit(own.halves, bool(own.opponents), against, own.wins, -starts)

    def medallists(self) -> list[Place]:
        """The places that win a medal. A bye alone wins none."""
        if not (self.has_a_podium and self.has_a_result):
            return []
        careers = self.careers()
        return [
            place
            for place in self.standings()
            if place.number <= MEDALS and place.halves and careers[place.entrant].opponents
        ]


def absent_from(game: Game) -> Iterator[int]:
    """The seats that timed out of a duel: both, if it was abandoned."""
    if game.status is Status.ABANDONED:
        yield from (0, 1)
    elif game.status is Status.FINISHED and isinstance(game.history[-1].move, Miss):
        yield from game.out


def _halves(game: Game, seat: int) -> int:
    return DRAW if game.status is Status.DRAWN else WIN * (seat == game.winner)
