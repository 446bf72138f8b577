"""Speed and cost, against a bare python-telegram-bot: `make bench`. Exits 1 on a missed target."""

import argparse
import asyncio
import gc
import math
import statistics
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import uvloop

from benchmarks.crowd import QUESTIONS, TOKEN, Crowd
from benchmarks.daily import results
from benchmarks.fairness import bystander, evening, think_and_tap
from benchmarks.groups import large_groups
from benchmarks.holdups import daily_backup, holdups
from benchmarks.population import populate
from benchmarks.riddles import dealing
from benchmarks.rig import API_LATENCY, UPDATES_IN_A_GAME, Result, Rig, cpu_seconds, rig
from benchmarks.slow_line import slow_line
from benchmarks.storage import forgetting, million, storage
from benchmarks.tournaments import rounds
from tgbot.playground.emulator import Call
from tgbot.rules.clock import DAY
from tgbot.util.tasks import stop_all

GAMES_AT_ONCE = 200
STEADY_RATE = 100
BARE_USERS = 20
"""Few, so that what the baseline has left at the end of its turn is done before the bot's."""
IDLE_SECONDS = 15
CATCH_UP_SECONDS = 10
"""Taps are timed for this long after the last deadline too, while its messages catch up."""
REPEATS = 5


class Load(NamedTuple):
    cpu_ms: float
    per_second: float


async def _whole_games(setup: Rig, at_once: int, in_a_row: int = 1) -> Load:
    crowd = setup.crowd
    crowd.latencies.clear()
    cpu, updates, started = setup.cpu(), crowd.updates, time.perf_counter()
    await setup.play(at_once, in_a_row)
    updates = crowd.updates - updates
    return Load(1000 * (setup.cpu() - cpu) / updates, updates / (time.perf_counter() - started))


async def _tap_away(crowd: Crowd, taps: int) -> None:
    person = crowd.newcomer()
    person.started, chat = True, crowd.chat_of(person)
    message = chat.post(time.time(), crowd.world.bot, text="0")
    for count in range(taps):
        tapped_at = await crowd.tap(person, chat.messages[message["message_id"]], str(count))
        await crowd.see_text(chat, f"^{count + 1}$")
        crowd.latencies.append(time.perf_counter() - tapped_at)


@asynccontextmanager
async def _warm_baseline() -> AsyncIterator[Rig]:
    async with rig() as setup:
        setup.bot.command = (sys.executable, "-m", "benchmarks.baseline")
        setup.bot.start()
        await _tap_away(setup.crowd, 50)
        yield setup


async def _bare_taps(setup: Rig, users: int, taps_each: int) -> Load:
    pid, taps = setup.bot.process.pid, users * taps_each
    setup.crowd.latencies.clear()
    cpu, started = cpu_seconds(pid), time.perf_counter()
    await asyncio.gather(*(_tap_away(setup.crowd, taps_each) for _ in range(users)))
    return Load(1000 * (cpu_seconds(pid) - cpu) / taps, taps / (time.perf_counter() - started))


async def _baseline(latency: float, users: int, taps_each: int) -> Load:
    async with _warm_baseline() as setup:
        setup.crowd.emulator.latency = latency
        return await _bare_taps(setup, users, taps_each)


async def cost() -> AsyncIterator[Result]:
    bare = await _baseline(0, GAMES_AT_ONCE, 20)
    async with rig() as setup:
        await setup.start_bot()
        await setup.play(10)
        ours = await _whole_games(setup, GAMES_AT_ONCE)
    ratio = ours.cpu_ms / bare.cpu_ms
    yield Result(
        "CPU per update, flat out",
        f"{ours.cpu_ms:.2f} ms against {bare.cpu_ms:.2f}: {ratio:.2f} ×",
        "≤ 1.0 ×",
        ratio <= 1,
    )


async def rate() -> AsyncIterator[Result]:
    # It handles one tap at a time; with more waiting, the last would be too old to answer.
    bare = await _baseline(API_LATENCY, 100, 2)
    async with rig() as setup:
        await setup.start_bot()
        setup.crowd.emulator.latency = API_LATENCY
        ours = await _whole_games(setup, GAMES_AT_ONCE)
    ratio = ours.per_second / bare.per_second
    yield Result(
        "updates a second",
        f"{ours.per_second:.0f} against {bare.per_second:.1f}: {ratio:.0f} ×",
        "≥ 25 ×",
        ratio >= 25,
    )


async def steady() -> AsyncIterator[Result]:
    games = 70
    async with _warm_baseline() as other, rig() as setup:
        crowd, sends = setup.crowd, Counter[bool]()
        await setup.start_bot()
        await setup.play(10)

        def count_move_messages(call: Call) -> None:
            """Every text write but the welcome, the lobby card, the result and a wizard's edits."""
            if call.method in ("sendMessage", "editMessageText"):
                to_group, text = call.parameters["chat_id"] < 0, call.parameters["text"]
                if not any(sign in text for sign in ("خوش اومدی", "مهلت هر نوبت", "برنده شد")):
                    sends[to_group] += to_group or call.method == "sendMessage"

        crowd.emulator.observers.append(count_move_messages)
        crowd.emulator.latency, crowd.rate = API_LATENCY, STEADY_RATE
        # In turns, so that the machine's moods fall on both alike.
        crowd.takes_turn, other.crowd.takes_turn, other.crowd.rate = 0, 1, STEADY_RATE
        ours, bare = await asyncio.gather(
            _whole_games(setup, games // 2, in_a_row=2),
            _bare_taps(other, BARE_USERS, games * UPDATES_IN_A_GAME // BARE_USERS),
        )
    ratio = ours.cpu_ms / bare.cpu_ms
    yield Result(
        "CPU per update, 100 a second",
        f"{ours.cpu_ms:.2f} ms against {bare.cpu_ms:.2f}: {ratio:.2f} ×",
        "≤ 0.65 ×",
        ratio <= 0.65,
    )
    extra = [1000 * (seconds - API_LATENCY) for seconds in crowd.latencies]
    p99 = statistics.quantiles(extra, n=100)[-1]
    bare_p99 = 1000 * statistics.quantiles(other.crowd.latencies, n=100)[-1]
    yield Result(
        "tap to edit, over the API's time",
        f"p99 {p99:.1f} ms against {bare_p99:.1f}: {p99 / bare_p99:.2f} ×; "
        f"median {statistics.median(extra):.1f}",
        "≤ 25 ms",
        p99 <= 25,
    )
    # The starter's first turn card follows no move.
    group, private = (count / (games * QUESTIONS) for count in (sends[True], sends[False] - games))
    yield Result(
        "writes per move",
        f"{group:.2f} to the group, {private:.2f} private",
        "1 and 1",
        group <= 1 and private <= 1,
    )


class Footprint(NamedTuple):
    cpu_ms: float
    start_seconds: float
    idle_cpu_ms: float
    megabytes: float


async def _footprint(setup: Rig) -> Footprint:
    start_seconds = await setup.start_bot()
    await setup.play(10)
    load = await _whole_games(setup, 50)
    await asyncio.sleep(1)
    cpu = setup.cpu()
    await asyncio.sleep(IDLE_SECONDS)
    footprint = Footprint(
        load.cpu_ms, start_seconds, 1000 * (setup.cpu() - cpu) / IDLE_SECONDS, setup.megabytes()
    )
    await setup.stop_bot()
    return footprint


async def scale() -> AsyncIterator[Result]:
    async with rig() as small, rig() as large:
        empty = large.redis.client.info()["used_memory"]
        for setup, games in ((small, 1000), (large, 100_000)):
            await populate(setup.crowd, setup.redis.url, games, time.time() + DAY, with_chats=False)
        per_game = (large.redis.client.info()["used_memory"] - empty) / 100_000
        # In turns, and the median of each, so that the machine's moods fall on both alike.
        runs = [(await _footprint(small), await _footprint(large)) for _ in range(REPEATS)]
    few, many = (
        Footprint(*map(statistics.median, zip(*side, strict=True)))
        for side in zip(*runs, strict=True)
    )
    for index, (name, unit) in enumerate(
        [("CPU per update", "ms"), ("start-up", "s"), ("idle CPU", "ms a second")]
    ):
        ratio = many[index] / few[index]
        yield Result(
            f"100,000 games against 1,000: {name}",
            f"{many[index]:.2f} {unit} against {few[index]:.2f}: {ratio:.2f} ×",
            "≤ 1.2 ×",
            ratio <= 1.2,
        )
    yield Result("Redis for a game", f"{per_game:.0f} bytes", "≤ 4 KB", per_game <= 4000)
    yield Result("the bot's memory", f"{many.megabytes:.0f} MB", "< 150 MB", many.megabytes < 150)


async def deadlines() -> AsyncIterator[Result]:
    bare_seconds = 10_000 * (await _baseline(0, BARE_USERS, 25)).cpu_ms / 1000
    for flood_control in (False, True):
        yield await _deadlines(bare_seconds, flood_control=flood_control)


async def _deadlines(bare_seconds: float, *, flood_control: bool) -> Result:
    async with rig(Crowd(flood_control=flood_control)) as setup:
        crowd, key = setup.crowd, f"btc:{TOKEN.partition(':')[0]}:deadlines"
        await setup.start_bot()
        due = int(time.time()) + 8
        await populate(crowd, setup.redis.url, 10_000, due, with_chats=True)
        gc.freeze()
        crowd.emulator.latency, crowd.rate = API_LATENCY, 20
        # With pacing on, a player who taps without a pause would wait for their chat's own limit.
        others = await populate(crowd, setup.redis.url, 40, due + DAY, with_chats=True)
        await asyncio.sleep(due - time.time())
        thinking = (think_and_tap(crowd, table, math.inf) for table in others)
        players = thinking if flood_control else [setup.play(10, in_a_row=100)]
        playing = list(map(asyncio.create_task, players))
        while setup.redis.client.zcount(key, "-inf", due) and time.time() < due + 300:
            await asyncio.sleep(0.1)
        seconds = time.time() - due
        await asyncio.sleep(CATCH_UP_SECONDS)
        await stop_all(playing)
    slowest = max(waits := crowd.latencies, default=float("inf"))
    return Result(
        f"10,000 deadlines at once, pacing {'on' if flood_control else 'off'}",
        f"{seconds:.1f} s against {bare_seconds:.0f}: {seconds / bare_seconds:.2f} ×; "
        f"{len(waits)} taps meanwhile, the slowest {slowest:.2f} s",
        "≤ 30 s, taps within 2 s",
        seconds <= 30 and slowest <= 2,
    )


_SPEED = (cost, rate, steady, slow_line, scale, deadlines, evening, bystander, rounds, results)
_GROWTH = (dealing, large_groups, holdups, daily_backup, storage, million, forgetting)
PARTS = {part.__name__: part for part in (*_SPEED, *_GROWTH)}


async def main(parts: list[str]) -> int:
    missed = False
    for part in parts:
        async for measure, figure, target, met in PARTS[part]():
            print(f"| {measure} | {figure} | {target} | {'met' if met else 'MISSED'} |", flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    sys.exit(uvloop.run(main(parser.parse_args().only)))
