"""Computer players against each other: `make arena`. Exits 1 on a missed target."""

import argparse
import statistics
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from math import sqrt
from random import Random

from tgbot.deduction.computer import Strategy, closest_target, easy, expert, medium
from tgbot.deduction.hint import hint
from tgbot.deduction.notepad import exposure
from tgbot.deduction.odds import odds_for
from tgbot.rules.deal import deal
from tgbot.rules.game import Game, Status, apply
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.options import Options
from tgbot.rules.question import Question, Relation, Subject, table_references
from tgbot.rules.view import View, view_of

MEDIAN_THINKING_MS = 20
WORST_THINKING_MS = 500
MOST_DRAWN = 0.01
SEAT_TOLERANCE = 0.08
QUESTIONS_BY_HINTS, HINTED_CODES = 7.6, 12_000


def last_chance(view: View, random: Random) -> Ask | Guess:
    """Halve, but take the likeliest guess when the opponent is about to be certain."""
    if exposure(view).bit_count() == 1:
        target, codes = closest_target(view)
        return Guess(view.turn, target, odds_for(view).likeliest(codes))
    return medium(view, random)


def idle(view: View, random: Random) -> Ask | Guess:
    """Ask what is always true, and name a code once the others have solved it."""
    target, codes = closest_target(view)
    if codes.bit_count() == 1:
        return medium(view, random)
    even = next(cited for value, cited in table_references(view.table).items() if value % 2 == 0)
    return Ask(view.turn, target, Question(Subject.PAIR, Relation.PARITY, even))


@dataclass(frozen=True)
class Pairing:
    hero: Strategy
    others: tuple[Strategy, ...]
    target: float | None
    at_most: bool = False
    games: int = 12_000

    def __str__(self) -> str:
        return f"{self.hero.__name__} against {' and '.join(s.__name__ for s in self.others)}"

    @property
    def is_about_seats(self) -> bool:
        return set(self.others) == {self.hero}


PAIRINGS = [
    Pairing(expert, (medium,), 0.75),
    Pairing(expert, (last_chance,), 0.52),
    Pairing(medium, (easy,), 0.75),
    Pairing(last_chance, (medium,), None),
    Pairing(expert, (medium, medium), 0.45, games=3000),
    Pairing(idle, (medium, medium), 0.02, at_most=True, games=3000),
    Pairing(idle, (medium, medium, medium), 0.02, at_most=True, games=3000),
    Pairing(idle, (expert, expert), None, games=1800),
    Pairing(idle, (expert, expert, expert), None, games=1800),
    *(Pairing(medium, (medium,) * others, None, games=2000) for others in (2, 3)),
    *(Pairing(expert, (expert,) * others, None, games=2000) for others in (1, 2, 3)),
]


@dataclass
class Outcome:
    """Of the games on one deal."""

    winners: list[int | None] = field(default_factory=list)
    """The winning seat of each game; the hero sat first in the first, and so on."""
    thinking: list[float] = field(default_factory=list)


def play_deal(pairing: Pairing, seed: str) -> Outcome:
    """One deal under the default rules, with the hero in each seat that makes another game."""
    seats = len(pairing.others) + 1
    cards = deal(Options(answers_by_size=True).for_players(seats).rules, seats, Random(seed))
    outcome = Outcome()
    for seat in range(1 if pairing.is_about_seats else seats):
        strategies = [*pairing.others[:seat], pairing.hero, *pairing.others[seat:]]
        game = Game(cards)
        randoms = [Random(f"{seed}/{seat}/{player}") for player in range(seats)]
        while game.status is Status.RUNNING:
            started = time.process_time()
            move = strategies[game.turn](view_of(game, game.turn), randoms[game.turn])
            if strategies[game.turn] is pairing.hero:
                outcome.thinking.append((time.process_time() - started) * 1000)
            game = apply(game, move)
        outcome.winners.append(game.winner)
    return outcome


def interval(samples: Sequence[float]) -> str:
    """The mean and its 95% interval; for a thing never seen, the rule of three."""
    if not any(samples):
        return f"0%, under {3 / len(samples):.1%}"
    margin = 1.96 * statistics.stdev(samples) / sqrt(len(samples))
    return f"{statistics.fmean(samples):.1%} ± {margin:.1%}"


def judge_wins(pairing: Pairing, outcomes: Sequence[Outcome]) -> tuple[str, str, bool]:
    """The figure, its target, and whether that is met. A deal is one sample."""
    if pairing.is_about_seats:
        seats = range(len(pairing.others) + 1)
        shares = [[o.winners == [seat] for o in outcomes] for seat in seats]
        fair = 1 / len(seats)
        met = all(abs(statistics.fmean(wins) - fair) <= SEAT_TOLERANCE for wins in shares)
        return "; ".join(map(interval, shares)), f"{fair:.0%} ± {SEAT_TOLERANCE:.0%} a seat", met
    wins = [statistics.fmean(w == seat for seat, w in enumerate(o.winners)) for o in outcomes]
    mean, target = statistics.fmean(wins), pairing.target
    if target is None:
        return interval(wins), "none", True
    if pairing.at_most:
        return interval(wins), f"≤ {target:.0%}", mean <= target
    return interval(wins), f"≥ {target:.0%}", mean >= target


def report(pairing: Pairing, outcomes: Sequence[Outcome]) -> bool:
    """Print the pairing's row. True if it meets every target."""
    wins, target, met = judge_wins(pairing, outcomes)
    drawn = [statistics.fmean(winner is None for winner in o.winners) for o in outcomes]
    thinking = [ms for outcome in outcomes for ms in outcome.thinking]
    median, worst = statistics.median(thinking), max(thinking)
    met &= statistics.fmean(drawn) < MOST_DRAWN
    met &= median < MEDIAN_THINKING_MS and worst < WORST_THINKING_MS
    games = sum(len(outcome.winners) for outcome in outcomes)
    print(
        f"| {pairing} | {games:,} | {wins} | {target} | {interval(drawn)}"
        f" | {median:.1f} | {worst:.0f} | {'met' if met else 'MISSED'} |",
        flush=True,
    )
    return met


def questions_by_hints(seed: str) -> int:
    """How many questions it takes to be sure of a code, by hints alone and with no rival."""
    game = Game(deal(HouseRules(), 2, Random(seed)))
    while not isinstance(advice := hint(view_of(game, 0)), Guess):
        game = replace(apply(game, advice[0]), turn=0)
    return len(game.history)


def report_hints(counts: Sequence[int]) -> bool:
    mean, margin = statistics.fmean(counts), 1.96 * statistics.stdev(counts) / sqrt(len(counts))
    met = mean <= QUESTIONS_BY_HINTS
    print(
        f"| following the hints | {len(counts):,} | {mean:.2f} ± {margin:.2f} questions a code"
        f" | ≤ {QUESTIONS_BY_HINTS} | | | | {'met' if met else 'MISSED'} |",
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, help="games a pairing, in place of its own number")
    parser.add_argument("--seed", default="arena")
    parser.add_argument("--only", default="", help="play the pairings whose name holds this")
    arguments = parser.parse_args()

    print("| pairing | games | wins, 95% interval | target | drawn | median ms | worst ms | |")
    missed = False
    with ProcessPoolExecutor() as pool:
        if arguments.only in "following the hints":
            seeds = [f"{arguments.seed}/{n}" for n in range(arguments.games or HINTED_CODES)]
            missed = not report_hints(list(pool.map(questions_by_hints, seeds, chunksize=20)))
        for pairing in (p for p in PAIRINGS if arguments.only in str(p)):
            games_a_deal = 1 if pairing.is_about_seats else len(pairing.others) + 1
            deals = -(-(arguments.games or pairing.games) // games_a_deal)
            seeds = [f"{arguments.seed}/{n}" for n in range(deals)]
            outcomes = list(pool.map(partial(play_deal, pairing), seeds, chunksize=20))
            missed |= not report(pairing, outcomes)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
