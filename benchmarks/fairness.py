"""Who waits how long, with flood control on in the bot and in the emulator."""

import asyncio
import itertools
import statistics
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from benchmarks.crowd import TOKEN, Crowd, Table
from benchmarks.population import MOVES_MADE, populate
from benchmarks.rig import API_LATENCY, Result, Rig, rig
from tgbot import store
from tgbot.playground.emulator import Call
from tgbot.playground.state import Person
from tgbot.rules.clock import DAY
from tgbot.store.database import Database, lua_script
from tgbot.store.queues.messages import Post
from tgbot.store.queues.queue import OUTBOX, Queue, shard_of
from tgbot.store.transaction import Transaction

PLAYERS, THINK_SECONDS, NEWS_A_SECOND, EVENING_SECONDS = 150, 2, 2, 30
BACKLOG, REPLIES = 50_000, 200


async def think_and_tap(crowd: Crowd, table: Table, until: float) -> None:
    person = table.people[MOVES_MADE % 2]
    chat = crowd.chat_of(person)
    place = chat.post(time.time(), crowd.world.bot, text="…")["message_id"]
    await asyncio.sleep(crowd.random.uniform(0, THINK_SECONDS))
    for step in itertools.cycle(("", "1.middle...")):
        before = chat.messages[place]
        data = f"ask:{table.game_id}:{MOVES_MADE}:{step}"
        tapped_at = await crowd.tap(person, before, data, any_data=True)
        await crowd.see([chat], lambda before=before: chat.messages[place] is not before)
        crowd.latencies.append(time.perf_counter() - tapped_at)
        if time.perf_counter() + THINK_SECONDS > until:
            return
        await asyncio.sleep(THINK_SECONDS)


async def _wait_for_news(crowd: Crowd, database: Database, reader: Person, after: float) -> float:
    await asyncio.sleep(after)
    due, change = time.perf_counter(), Transaction(database, time.time())
    change.send(reader.id, Post(reader.id, "news"))
    await change.commit()
    with suppress(TimeoutError):
        await crowd.see_text(crowd.chat_of(reader), "^news$")
    return time.perf_counter() - due


def _pacing_calls(setup: Rig) -> int:
    """Redis's own count, from its log of every command."""
    scripts = (Path(store.__file__).parent / "scripts").glob("*.lua")
    pacing = {lua_script(s.stem)[1].encode() for s in scripts if "pace:" in s.read_text()}
    logged = setup.redis.client.slowlog_get(-1)
    return sum(bool(pacing & set(row["command"].split()[:2])) for row in logged)


async def evening() -> AsyncIterator[Result]:
    async with rig(Crowd(flood_control=True)) as setup:
        crowd, calls = setup.crowd, list[Call]()
        tables = await populate(crowd, setup.redis.url, PLAYERS, time.time() + DAY, with_chats=True)
        await setup.start_bot()
        crowd.emulator.latency = API_LATENCY
        crowd.emulator.observers.append(calls.append)
        setup.redis.client.config_set("slowlog-log-slower-than", 0, "slowlog-max-len", 10**6)
        database = Database.at(setup.redis.url, TOKEN.partition(":")[0])
        # Every other one goes to someone who is tapping.
        readers = [t.people[n % 2] for n, t in enumerate(tables[: NEWS_A_SECOND * EVENING_SECONDS])]
        until = time.perf_counter() + EVENING_SECONDS
        news = (
            _wait_for_news(crowd, database, r, n / NEWS_A_SECOND) for n, r in enumerate(readers)
        )
        waits, _ = await asyncio.gather(
            asyncio.gather(*news),
            asyncio.gather(*(think_and_tap(crowd, t, until) for t in tables)),
        )
        await database.close()
        writes = [call for call in calls if "chat_id" in call.parameters]
        per_write = _pacing_calls(setup) / len(writes)
    p99 = statistics.quantiles(crowd.latencies, n=100)[-1]
    refused = sum(call.error is not None for call in writes)
    yield Result(
        "a busy evening: new messages",
        f"the slowest of {len(waits)} took {max(waits):.2f} s",
        "≤ 3 s",
        max(waits) <= 3,
    )
    yield Result(
        "a busy evening: tap to edit",
        f"p99 {p99:.3f} s of {len(crowd.latencies)} taps; {refused} writes refused",
        "< 0.5 s",
        p99 < 0.5,
    )
    # At none, the count itself would be broken.
    yield Result(
        "a busy evening: pacing calls", f"{per_write:.2f} a write", "≤ 2", 0 < per_write <= 2
    )


async def _reply_seconds(crowd: Crowd, shard: int) -> float:
    person = next(p for p in iter(crowd.newcomer, None) if shard_of(str(p.id)) == shard)
    started = time.perf_counter()
    await crowd.write(person, crowd.chat_of(person), "/rules")
    await crowd.see_text(crowd.chat_of(person), "قوانین")
    seconds = time.perf_counter() - started
    await asyncio.sleep(0.02)
    return seconds


async def bystander() -> AsyncIterator[Result]:
    async with rig(Crowd(flood_control=True)) as idle, rig(Crowd(flood_control=True)) as busy:
        swamped = busy.crowd.newcomer()
        swamped.started, shard = True, shard_of(str(swamped.id))
        database = Database.at(busy.redis.url, TOKEN.partition(":")[0])
        for setup in (idle, busy):
            await setup.start_bot()
        for start in range(0, BACKLOG, 500):
            change = Transaction(database, time.time())
            for number in range(start, start + 500):
                change.send(swamped.id, Post(swamped.id, f"letter {number} " * 40))
            await change.commit()
        times = [
            [await _reply_seconds(s.crowd, shard) for s in (idle, busy)] for _ in range(REPLIES)
        ]
        waiting = (await Queue(database, OUTBOX).backlog()).depth
        await database.close()
    alone, beside = ([1000 * seconds for seconds in side] for side in zip(*times, strict=True))
    ratio = statistics.median(beside) / statistics.median(alone)
    yield Result(
        f"a bystander's reply, beside {BACKLOG:,} messages",
        f"median {statistics.median(beside):.1f} ms against {statistics.median(alone):.1f}: "
        f"{ratio:.2f} ×; the slowest {max(beside):.0f} against {max(alone):.0f}; "
        f"{waiting} still wait",
        "≤ 2 ×",
        ratio <= 2,
    )
