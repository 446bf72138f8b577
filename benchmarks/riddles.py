"""Checks seeded riddles by brute force: `make riddles`. Also times dealing, for `make bench`.

The check shares no logic with the dealer or the solver: it tries all 286 codes on plain numbers.
"""

import argparse
import asyncio
import statistics
import sys
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations_with_replacement
from random import Random

from benchmarks.bystander import keep_tapping
from benchmarks.population import populate
from benchmarks.rig import Result, rig
from tgbot.features.riddles.documents import StoredRiddle
from tgbot.features.riddles.rules.dealing import deal_riddle
from tgbot.features.riddles.rules.riddle import Difficulty, Riddle
from tgbot.features.riddles.rules.solver import Cases, Strike, solve
from tgbot.playground.content import Json
from tgbot.rules.clock import DAY
from tgbot.rules.code_set import members

Triple = tuple[int, ...]
ALL: set[Triple] = set(combinations_with_replacement(range(1, 12), 3))


def fits(code: Triple, clue: Json, table: list[int]) -> bool:
    a, b, c = code
    numbers = {
        "lowest": [a], "middle": [b], "highest": [c], "any": [a, b, c],
        "pair": [a + b, a + c, b + c], "total": [a + b + c], "spread": [c - a],
    }[clue["subject"]]  # fmt: skip
    value = sum(table[at] for at in clue["plus"]) - sum(table[at] for at in clue["minus"])
    answer = {
        "greater": max(numbers) > value,
        "less": min(numbers) < value,
        "equal": value in numbers,
        "parity": any((number - value) % 2 == 0 for number in numbers),
    }[clue["relation"]]
    return answer == clue["answer"]


def faults_of(riddle: Riddle) -> Iterator[str]:
    record: Json = StoredRiddle(id="", riddle=riddle).record()
    fitting = [{c for c in ALL if fits(c, clue, record["table"])} for clue in record["clues"]]
    if not 3 <= len(fitting) <= 6:
        yield "it has too few or too many clues"
    if ALL.intersection(*fitting) != {tuple(record["code"])}:
        yield "its code is not the only one that fits"
    if any(len(ALL.intersection(*(f for f in fitting if f is not each))) == 1 for each in fitting):
        yield "a clue is idle"
    names_a_card = (len(set(cards)) == 1 for each in fitting for cards in zip(*each, strict=True))
    if record["level"] > 1 and any(names_a_card):
        yield "a clue names a card"
    yield from _unsound_steps(riddle, fitting)


def _unsound_steps(riddle: Riddle, fitting: list[set[Triple]]) -> Iterator[str]:
    """Each step must follow from its clue and the steps before it. The last must leave one code."""
    left = ALL
    for step in solve(riddle.fitting):
        kept = left & fitting[step.clue]
        if isinstance(step, Strike):
            is_sound = step.after == [sorted(set(cards)) for cards in zip(*kept, strict=True)]
            kept = {code for code in ALL if all(map(list.__contains__, step.after, code))}
        else:
            is_sound = set(members(step.codes)) == (
                kept if isinstance(step, Cases) else left - kept
            )
        if not is_sound or kept == left:
            yield f"a step does not follow, or says nothing: {step}"
        left = kept
    if len(left) != 1:
        yield "its solution does not end with one code"


def seeded(seed: int) -> Riddle:
    return deal_riddle(Difficulty(seed % len(Difficulty) + 1), Random(seed))


def faults_of_seed(seed: int) -> list[str]:
    return [f"seed {seed}: {fault}" for fault in faults_of(seeded(seed))]


async def dealing() -> AsyncIterator[Result]:
    p99s = []
    for level in Difficulty:
        times = []
        for seed in range(1000):
            started = time.perf_counter()
            deal_riddle(level, Random(seed))
            times.append(1000 * (time.perf_counter() - started))
        p99s.append(statistics.quantiles(times, n=100)[-1])
    figure = ", ".join(f"{each:.1f}" for each in p99s)
    yield Result("dealing a riddle, p99 by level", f"{figure} ms", "< 50 ms", max(p99s) < 50)

    async with rig() as setup:
        crowd, waits = setup.crowd, list[float]()
        await setup.start_bot()
        (other,) = await populate(crowd, setup.redis.url, 1, time.time() + DAY, with_chats=True)
        tapping = asyncio.create_task(keep_tapping(crowd, other, waits))
        for _ in range(100):
            person = crowd.newcomer()
            await crowd.write(person, crowd.chat_of(person), "/riddle 3")
            await crowd.see_button(crowd.chat_of(person), "answer:")
        tapping.cancel()
    p99 = 1000 * statistics.quantiles(waits, n=100)[-1]
    figure = f"p99 {p99:.0f} ms of {len(waits)} taps"
    yield Result("a tap while hard riddles are dealt", figure, "≤ 50 ms", p99 <= 50)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--riddles", type=int, default=10_000)
    with ProcessPoolExecutor() as pool:
        found = pool.map(faults_of_seed, range(count := parser.parse_args().riddles), chunksize=100)
        faults = [fault for each in found for fault in each]
    print(*faults, f"{count:,} riddles, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))
