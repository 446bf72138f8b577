"""What a finished game takes, and what a backup, a restore and /forgetme cost everyone else."""

import asyncio
import subprocess
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.crowd import TOKEN
from benchmarks.population import populate, populate_finished
from benchmarks.rig import Result, Rig, rig
from tests.kit.bot_process import TGBOT
from tests.kit.redis_server import RedisServer
from tgbot.rules.clock import DAY
from tgbot.rules.player import Player
from tgbot.store.database import Database

GAMES, MANY, ONE_USERS = 100_000, 1_000_000, 25_000
BOT_ID = TOKEN.partition(":")[0]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    pause_ms: float

    def __str__(self) -> str:
        return f"{self.seconds:.0f} s, {self.megabytes:.0f} MB, a pause of {self.pause_ms:.0f} ms"


async def _cost(setup: Rig, redis: RedisServer, *arguments: str) -> Cost:
    environment, started = setup.bot.environment | {"REDIS_URL": redis.url}, time.perf_counter()
    process = subprocess.Popen(
        [*TGBOT, *arguments],
        env=environment,
        cwd=setup.bot.folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )

    peaks = [0]

    def is_running() -> bool:
        peaks.append(_peak_kilobytes(process.pid))
        return process.poll() is None

    pause_ms = await asyncio.to_thread(_longest_pause_ms, redis, is_running)
    assert process.returncode == 0, arguments
    return Cost(time.perf_counter() - started, max(peaks) * 1024 / 1e6, pause_ms)


def _longest_pause_ms(redis: RedisServer, goes_on: Callable[[], bool]) -> float:
    """The longest wait for a PING, sent every 5 ms."""
    longest = 0.0
    while goes_on():
        asked = time.perf_counter()
        redis.client.ping()
        longest = max(longest, time.perf_counter() - asked)
        time.sleep(0.005)
    return 1000 * longest


def _peak_kilobytes(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) if "VmHWM:" in status else 0


async def _round_trip(setup: Rig, what: str) -> AsyncIterator[Result]:
    """The backup is taken while ten games are played. The baseline is as long again, without it."""
    await setup.start_bot()
    setup.crowd.rate = 50
    playing = asyncio.create_task(setup.play(10, in_a_row=1000))
    saving = await _cost(setup, setup.redis, "backup", "games.backup")
    end = time.perf_counter() + saving.seconds
    usual_ms = await asyncio.to_thread(
        _longest_pause_ms, setup.redis, lambda: time.perf_counter() < end
    )
    playing.cancel()
    await setup.stop_bot()
    (folder := setup.bot.folder / "target").mkdir()
    with RedisServer(folder) as target:
        loading = await _cost(setup, target, "restore", "games.backup")
        assert target.client.dbsize() > 0.99 * setup.redis.client.dbsize()
    for name, cost in (("backup", saving), ("restore", loading)):
        is_met = cost.megabytes < 150 and cost.pause_ms <= 100
        figure = f"{cost} against {usual_ms:.0f}: {cost.pause_ms / usual_ms:.1f} ×"
        yield Result(f"{name} of {what}", figure, "< 150 MB, ≤ 100 ms", is_met)


async def _finished(games: int) -> AsyncIterator[Result]:
    async with rig() as setup:
        client, database = setup.redis.client, Database.at(setup.redis.url, BOT_ID)
        empty = client.info()["used_memory"]
        await populate_finished(database, games)
        await database.close()
        size = (client.info()["used_memory"] - empty) / games
        yield Result(f"a finished game, among {games:,}", f"{size:.0f} bytes", "< 600", size < 600)
        async for result in _round_trip(setup, f"{games:,} finished games"):
            yield result


async def storage() -> AsyncIterator[Result]:
    async for result in _finished(GAMES):
        yield result
    async with rig() as setup:
        await populate(setup.crowd, setup.redis.url, GAMES, time.time() + DAY, with_chats=False)
        async for result in _round_trip(setup, f"{GAMES:,} running games"):
            yield result


async def million() -> AsyncIterator[Result]:
    async for result in _finished(MANY):
        yield result


async def forgetting() -> AsyncIterator[Result]:
    async with rig() as setup:
        crowd, database = setup.crowd, Database.at(setup.redis.url, BOT_ID)
        person = crowd.world.add_person(987654321, "Zarathustra")
        await populate_finished(database, ONE_USERS, always=Player(person.id, person.name))
        await populate_finished(database, GAMES - ONE_USERS)
        await database.close()
        await setup.start_bot()
        await crowd.write(person, crowd.chat_of(person), "/forgetme")
        started = await crowd.tap(person, *await crowd.see_button(crowd.chat_of(person), "forget!"))
        waits = []
        while not setup.redis.client.exists(f"btc:{BOT_ID}:forgotten"):
            bystander, asked = crowd.newcomer(), time.perf_counter()
            await crowd.write(bystander, crowd.chat_of(bystander), "/rules")
            await crowd.see_text(crowd.chat_of(bystander), "قوانین")
            waits.append(time.perf_counter() - asked)
            await asyncio.sleep(0.05)
    yield Result(
        f"/forgetme with {ONE_USERS:,} of {GAMES:,} games",
        f"{time.perf_counter() - started:.0f} s; "
        f"the slowest of {len(waits)} other replies {max(waits):.2f} s",
        "replies within 0.5 s",
        max(waits) <= 0.5,
    )
