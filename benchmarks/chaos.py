"""Games played while processes die and Telegram misbehaves: `make chaos`. Exits 1 on any loss."""

import argparse
import asyncio
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle
from random import Random
from tempfile import TemporaryDirectory

import uvloop

from benchmarks import audit
from benchmarks.boards import Boards
from benchmarks.crowd import QUESTIONS, TOKEN, Crowd, Table
from benchmarks.daily import Solvers, one_table_a_day
from benchmarks.locks import Locks
from benchmarks.population import populate
from benchmarks.rig import UPDATES_IN_A_GAME
from benchmarks.tournaments import Entrants
from benchmarks.waiting import Waiting
from tests.kit.bot_process import BotProcess
from tests.kit.redis_server import RedisServer
from tgbot.chat.profiles import Group
from tgbot.cli.records import records as stored_records
from tgbot.playground.content import Json
from tgbot.playground.emulator import Call, LostReply, RelayError, Stall, Unreachable
from tgbot.playground.errors import ApiError, too_many_requests
from tgbot.rules.group_news import GroupNews
from tgbot.store.database import Database
from tgbot.store.queues.queue import OUTBOX, Queue
from tgbot.store.transaction import Transaction

REDIS_PASSWORD = "chaos-redis-password"
GAMES_AT_ONCE = 25
FAULT_SHARE = 0.005
"""Of all Bot API calls, for each of the six kinds of fault."""
LONGEST_STALL = 12
"""Past the time that the bot waits for an edit."""
RELAY_ERRORS = (
    RelayError(200, {"ok": False, "error_code": 502}),
    RelayError(200, {"error": "upstream failed"}),
    RelayError(400, {"ok": False, "error_code": 400, "description": "invalid request"}),
    RelayError(401, {"ok": False, "error_code": 401, "description": "Unauthorized"}),
    RelayError(403, {"ok": False, "error_code": 403, "description": "Forbidden: over quota"}),
    RelayError(404, {"detail": "Not Found"}),
    RelayError(429, ["slow down"]),
)
LOCK_EVERY = 8
"""One group in so many is locked for a few moves."""
MOVES_EVERY = 3
"""One group in so many has a message for each move, and the others a live board."""
REPEAT_SHARE = 0.02
EVENTS_EVERY = 50
"""Before the first game, and before each so many more: a tournament, and a group's daily code."""
ENTRANTS, SOLVERS = (4, 7, 16, 5, 12), 4


class Chaos:
    def __init__(
        self,
        games: int,
        kills: int,
        seed: int,
        questions: int = QUESTIONS,
        *,
        flood_control: bool = False,
    ) -> None:
        self.games, self.kills = games, kills
        self.crowd = Crowd(seed, flood_control=flood_control)
        self.crowd.questions = questions
        self.random = Random(seed)
        self.done: Counter[str] = Counter()
        self._boards = Boards(self.crowd, self.random, self.done)
        self._locks = Locks(self.crowd, self.random, self.done)
        self._every_move: set[int] = set()
        self._tournaments: list[Entrants] = []
        self._solvers: list[Solvers] = []
        self.crowd.emulator.fault = self._fault
        self.crowd.on_update = self._maybe_repeat

    async def run(self) -> list[str]:
        """Returns what was lost, doubled, stuck or leaked."""
        with ExitStack() as stack:
            folder = stack.enter_context(TemporaryDirectory())
            redis = stack.enter_context(RedisServer(folder, password=REDIS_PASSWORD))
            async with self.crowd.serving() as pointing_here:
                settings = pointing_here | {"REDIS_URL": redis.url, "LOG_LEVEL": "debug"}
                bots = [BotProcess(folder, **settings) for _ in range(2)]
                for bot in bots:
                    bot.start()
                    stack.callback(bot.kill)
                idle = await self._leave_games_to_the_clock(redis.url)
                killing = asyncio.create_task(self._kill_now_and_then([redis, *bots]))
                database = Database.at(redis.url, TOKEN.partition(":")[0])
                tables = await self._gather(redis.url)
                waiting = Waiting(
                    self.crowd, database, self._boards.watched, self.random, self.done
                )
                tables, stuck = await self._play(tables, database)
                await (asyncio.sleep(0) if stuck else killing)
                killing.cancel()
                records = await self._records_once_quiet(redis.url)
                tries = [record async for record in stored_records(database, "daily")]
                await database.close()
                self.crowd.emulator.fault = lambda _: None
                stuck += await self._boards.left_standing(tables)
            logs = "".join(bot.log for bot in bots)
        self.done["moves"] = sum(len(record["moves"]) for record in records.values())
        self.done["tournament games"] = sum("round" in record for record in records.values())
        self.done["daily tries"] = len(tries)
        return [
            *stuck,
            *(p for table in tables for p in self._audit(table, records[table.game_id])),
            *waiting.problems,
            *(p for table in tables for p in waiting.audit(table, records[table.game_id])),
            *(p for table in idle for p in audit.left_to_the_clock(table, records[table.game_id])),
            *(p for tournament in self._tournaments for p in tournament.audit(records)),
            *(p for solvers in self._solvers for p in solvers.audit(tries)),
            *one_table_a_day(tries),
            *audit.logs(logs, [TOKEN.partition(":")[2], REDIS_PASSWORD], records.values()),
        ]

    def _audit(self, table: Table, record: Json) -> Iterator[str]:
        yield from audit.played(self.crowd, table, record)
        if table.group.id in self._locks.turns:
            yield from self._locks.audit(table, record)
        elif table.group.id in self._every_move:
            yield from audit.told_in_the_group(table, record)
        yield from self._boards.audit(table, record)

    async def _leave_games_to_the_clock(self, redis_url: str) -> list[Table]:
        """Games that nobody plays, whose deadlines fall due in the thick of it."""
        tables = []
        for seconds in range(3, 3 + max(self.games // 10, 3)):
            tables += await populate(
                self.crowd, redis_url, 1, time.time() + seconds, with_chats=True
            )
        return tables

    async def _gather(self, redis_url: str) -> list[Table]:
        sizes = self.random.choices((2, 3, 4), k=self.games)
        tables = [self.crowd.gather(size) for size in sizes]
        for table in tables[::LOCK_EVERY]:
            self._locks.add(table)
        self._every_move = {table.group.id for table in tables[::MOVES_EVERY]}
        groups = {table.group.id for table in tables}
        self._boards.watched = groups - self._every_move - self._locks.turns.keys()
        database = Database.at(redis_url, TOKEN.partition(":")[0])
        store = Transaction(database, 0)
        for chat in self._every_move:
            store.put(Group(id=chat, news=GroupNews.MOVES))
        await store.commit()
        await database.close()
        return tables

    async def _play(self, tables: list[Table], database: Database) -> tuple[list[Table], list[str]]:
        seats, finished, stuck = asyncio.Semaphore(GAMES_AT_ONCE), [], []

        async def play(table: Table) -> None:
            async with seats:
                try:
                    finished.append(await self.crowd.play(table))
                except TimeoutError:
                    stuck.append(f"the game in chat {table.group.id} is stuck")
            self.done["games"] += 1
            if self.done["games"] % 25 == 0:
                print(dict(self.done), flush=True)

        async def hold(event: Entrants | Solvers) -> None:
            async with seats:
                try:
                    await event.play()
                except TimeoutError:
                    stuck.append(f"{type(event).__name__} in chat {event.table.group.id} are stuck")

        plays, sizes = [], cycle(ENTRANTS)
        for number, table in enumerate(tables):
            if number % EVENTS_EVERY == 0:
                self._tournaments.append(Entrants(self.crowd, next(sizes)))
                self._solvers.append(Solvers(self.crowd, database, SOLVERS))
                plays += hold(self._tournaments[-1]), hold(self._solvers[-1])
            plays.append(play(table))
        await asyncio.gather(*plays)
        return finished, stuck

    async def _kill_now_and_then(self, processes: list[BotProcess | RedisServer]) -> None:
        """Spread by progress rather than by time, so that every kill meets games in play."""
        updates = self.games * UPDATES_IN_A_GAME * self.crowd.questions / QUESTIONS
        for kill in range(self.kills):
            moment = (kill + self.random.random()) / self.kills * updates
            while self.crowd.updates < moment:
                await asyncio.sleep(0.003)
            victim = processes[kill] if kill < len(processes) else self.random.choice(processes)
            victim.kill()
            self._boards.note_kill()
            self.done["Redis kills" if isinstance(victim, RedisServer) else "bot kills"] += 1
            await asyncio.sleep(self.random.random())
            await asyncio.to_thread(victim.start)

    async def _records_once_quiet(self, redis_url: str) -> dict[str, Json]:
        database = Database.at(redis_url, TOKEN.partition(":")[0])
        give_up = time.time() + self.crowd.patience
        while True:
            records = {record["id"]: record async for record in stored_records(database, "games")}
            running = (record for record in records.values() if record["status"] == "running")
            quiet = all(
                record["moves"][-1]["kind"] == "miss" for record in running if record["moves"]
            )
            if (
                quiet and not (await Queue(database, OUTBOX).backlog()).depth
            ) or time.time() > give_up:
                await database.close()
                return records
            await asyncio.sleep(0.2)

    def _fault(self, _: Call) -> Exception | None:
        faults = {
            "429s": too_many_requests(1),
            "5xx": ApiError(502, "Bad Gateway"),
            "lost replies": LostReply(),
            "broken connections": Unreachable(),
            "stalls": Stall(self.random.uniform(0, LONGEST_STALL)),
            "relay errors": self.random.choice(RELAY_ERRORS),
        }
        if self.random.random() > FAULT_SHARE * len(faults):
            return None
        kind = self.random.choice(list(faults))
        self.done[kind] += 1
        return faults[kind]

    def _maybe_repeat(self, update: Json) -> None:
        if self.random.random() < REPEAT_SHARE:
            self.done["repeated updates"] += 1
            self.crowd.world.updates.repeat(update)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--flood-control", action="store_true")
    chaos = Chaos(**vars(parser.parse_args()))
    problems = uvloop.run(chaos.run())
    print(*problems, dict(chaos.done), f"{len(problems)} problems", sep="\n")
    sys.exit(bool(problems))
