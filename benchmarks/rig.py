"""A bot process, a durable Redis and a crowd; and how to read their meters."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.crowd import TOKEN, Crowd
from tests.kit.bot_process import TGBOT, BotProcess
from tests.kit.redis_server import RedisServer
from tgbot.store.database import Database

UPDATES_IN_A_GAME = 85
API_LATENCY = 0.05


class Result(NamedTuple):
    measure: str
    figure: str
    target: str
    met: bool


def cpu_seconds(*pids: int) -> float:
    """To the nanosecond where Linux tells, since an idle bot uses only a few clock ticks."""
    threads = [stat for pid in pids for stat in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    if threads:
        return sum(int(stat.read_text().split()[0]) for stat in threads) / 1e9
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)


@dataclass
class Rig:
    crowd: Crowd
    redis: RedisServer
    bot: BotProcess

    def cpu(self) -> float:
        return cpu_seconds(self.bot.process.pid, self.redis.process.pid)

    @asynccontextmanager
    async def database(self) -> AsyncIterator[Database]:
        database = Database.at(self.redis.url, TOKEN.partition(":")[0])
        try:
            yield database
        finally:
            await database.close()

    def megabytes(self) -> float:
        return psutil.Process(self.bot.process.pid).memory_info().rss / 1e6

    async def start_bot(self) -> float:
        """Returns the seconds until its first reply."""
        started, person = time.perf_counter(), self.crowd.newcomer()
        self.bot.start()
        self.crowd.world.write(person, self.crowd.chat_of(person), "/rules")
        await self.crowd.see_text(self.crowd.chat_of(person), "قوانین")
        return time.perf_counter() - started

    async def finish_rewriting(self) -> None:
        """Wait for the rewrite of Redis's file that a starting bot sets off."""
        while self.redis.client.info("persistence")["aof_rewrite_in_progress"]:
            await asyncio.sleep(0.1)

    async def stop_bot(self) -> None:
        await asyncio.to_thread(self.bot.terminate)

    async def play(self, at_once: int, in_a_row: int = 1) -> None:
        # At a set rate, games start one after another, rather than all dealing in the same second.
        apart = UPDATES_IN_A_GAME / self.crowd.rate / 2 if self.crowd.rate else 0

        async def keep_playing(place: int) -> None:
            await asyncio.sleep(place * apart)
            for _ in range(in_a_row):
                self.crowd.disperse(await self.crowd.play(self.crowd.gather()))

        await asyncio.gather(*(keep_playing(place) for place in range(at_once)))


@asynccontextmanager
async def rig(crowd: Crowd | None = None, **settings: str) -> AsyncIterator[Rig]:
    """The bot is not started yet. Its daily backup is off, or it would fall into a measurement."""
    crowd = crowd or Crowd()
    gc.collect()
    gc.freeze()  # A collector's pause in the emulator would count as the bot's latency.
    with TemporaryDirectory() as folder, RedisServer(folder) as redis:
        async with crowd.serving() as pointing_here:
            bot = BotProcess(
                folder,
                (*TGBOT, "run"),
                REDIS_URL=redis.url,
                **pointing_here | {"BACKUP_KEEP": "0"} | settings,
            )
            try:
                yield Rig(crowd, redis, bot)
            finally:
                if hasattr(bot, "process"):
                    bot.kill()
