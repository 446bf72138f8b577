"""Computer players against each other: `make arena`. Exits 1 on a missed target."""

import argparse
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import sqrt
from random import Random

from tgbot.deduction.computer import Strategy, closest_target, easy, expert, medium
from tgbot.deduction.notepad import exposure
from tgbot.deduction.odds import odds_for
from tgbot.rules.deal import deal
from tgbot.rules.game import Game, Status, apply
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import View, view_of

MEDIAN_THINKING_MS = 20
WORST_THINKING_MS = 500


def last_chance(view: View, random: Random) -> Ask | Guess:
    """Halve, but take the likeliest guess when the opponent is about to be certain."""
    if exposure(view).bit_count() == 1:
        target, codes = closest_target(view)
        return Guess(view.turn, target, odds_for(view).likeliest(codes))
    return medium(view, random)


@dataclass(frozen=True)
class Pairing:
    hero: Strategy
    others: tuple[Strategy, ...]
    target: float | None

    def __str__(self) -> str:
        return f"{self.hero.__name__} against {' and '.join(s.__name__ for s in self.others)}"


PAIRINGS = [
    Pairing(expert, (medium,), 0.75),
    Pairing(expert, (last_chance,), 0.52),
    Pairing(medium, (easy,), 0.75),
    Pairing(expert, (medium, medium), 0.40),
    Pairing(last_chance, (medium,), None),
]


def play_deal(pairing: Pairing, seed: str) -> tuple[float, list[float]]:
    """The hero's share of wins on one deal, played from every seat, and its thinking times."""
    seats = len(pairing.others) + 1
    cards = deal(HouseRules(), seats, Random(seed))
    wins, thinking = 0, []
    for seat in range(seats):
        strategies = [*pairing.others[:seat], pairing.hero, *pairing.others[seat:]]
        game = Game(cards)
        randoms = [Random(f"{seed}/{seat}/{player}") for player in range(seats)]
        while game.status is Status.RUNNING:
            started = time.process_time()
            move = strategies[game.turn](view_of(game, game.turn), randoms[game.turn])
            if game.turn == seat:
                thinking.append((time.process_time() - started) * 1000)
            game = apply(game, move)
        wins += game.winner == seat
    return wins / seats, thinking


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12_000, help="games a pairing")
    parser.add_argument("--seed", default="arena")
    parser.add_argument("--only", default="", help="play the pairings whose name holds this")
    arguments = parser.parse_args()

    print("| pairing | games | wins, 95% interval | target | median ms | worst ms | |")
    missed = False
    with ProcessPoolExecutor() as pool:
        for pairing in (p for p in PAIRINGS if arguments.only in str(p)):
            seats = len(pairing.others) + 1
            seeds = [f"{arguments.seed}/{n}" for n in range(-(-arguments.games // seats))]
            results = list(pool.map(partial(play_deal, pairing), seeds, chunksize=20))
            # Games on one deal are not independent, so the deal is the unit of the interval.
            shares = [share for share, _ in results]
            mean = statistics.fmean(shares)
            margin = 1.96 * statistics.stdev(shares) / sqrt(len(shares))
            thinking = [ms for _, times in results for ms in times]
            median, worst = statistics.median(thinking), max(thinking)
            met = (
                mean >= (pairing.target or 0)
                and median < MEDIAN_THINKING_MS
                and worst < WORST_THINKING_MS
            )
            missed |= not met
            target = f"{pairing.target:.0%}" if pairing.target else "none"
            print(
                f"| {pairing} | {len(seeds) * seats:,} | {mean:.1%} ± {margin:.1%} | {target}"
                f" | {median:.1f} | {worst:.0f} | {'met' if met else 'MISSED'} |",
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
