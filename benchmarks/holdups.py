"""How long the heaviest updates hold up a player in another chat."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from random import Random

from benchmarks.bystander import keep_tapping
from benchmarks.crowd import Crowd, Table
from benchmarks.groups import MANY, RENAMED_IN, Groups, win
from benchmarks.population import populate, populate_finished
from benchmarks.rig import Result, rig
from tgbot.chat.profiles import User, Venue
from tgbot.games.documents.match import GroupMatch
from tgbot.games.service.limits import new_id
from tgbot.rules.cards import MAX_PLAYERS
from tgbot.rules.clock import DAY
from tgbot.rules.deal import deal
from tgbot.rules.game import MAX_MOVES
from tgbot.rules.moves import Ask
from tgbot.rules.options import Options
from tgbot.rules.player import Player
from tgbot.rules.question import Question, Reference, Relation, Subject
from tgbot.store.database import Database
from tgbot.store.transaction import Transaction
from tgbot.util.tasks import stop_all

REPEATS = 5
LONGEST_WAIT_MS = 50


async def _longest_game(crowd: Crowd, database: Database, random: Random) -> tuple[Table, tuple]:
    """Four players, one move short of a draw. Their questions leave many codes open."""
    table, options = crowd.gather(MAX_PLAYERS), Options(answers_by_size=True).for_players(4)
    match = GroupMatch(
        id=new_id(),
        mascot="penguin",
        venue=Venue(table.group.id, None, table.group.title),
        players=tuple(Player(person.id, person.name) for person in table.people),
        options=options,
        deal=deal(options.rules, MAX_PLAYERS, random),
        deadline=int(time.time() + DAY),
    )
    for turn in range(MAX_MOVES - 1):
        subject, relation = random.choice(list(Subject)), random.choice(list(Relation))
        question = Question(subject, relation, Reference((random.randrange(2),)))
        match.play(Ask(turn % 4, (turn + random.randrange(1, 4)) % 4, question))
    store, table.game_id = Transaction(database, time.time()), match.id
    store.put(match)
    for person in table.people:
        person.started = True
        store.put(User(id=person.id, name=person.name, reachable=True))
    await store.commit()
    return table, match.deal.codes[0]


async def _review(crowd: Crowd, table: Table) -> None:
    await crowd.tap_afresh(person := table.people[0], f"review:{table.game_id}:0:")
    await crowd.see_button(crowd.chat_of(person), "games:")


async def _holdup(
    name: str, crowd: Crowd, other: Table, acts: list[Callable[[], Awaitable[object]]]
) -> Result:
    runs = []
    for act in acts:
        tapping = asyncio.create_task(keep_tapping(crowd, other, waits := list[float]()))
        await asyncio.sleep(0.05)
        waits.clear()
        started = time.perf_counter()
        await act()
        took = time.perf_counter() - started
        await asyncio.sleep(0.05)
        await stop_all([tapping])
        runs.append((1000 * max(waits), 1000 * took))
    slowest, took = map(max, zip(*runs, strict=True))
    return Result(
        f"another chat's slowest tap during {name}",
        f"{slowest:.0f} ms, while that took {took:.0f}",
        f"≤ {LONGEST_WAIT_MS} ms",
        slowest <= LONGEST_WAIT_MS,
    )


async def holdups() -> AsyncIterator[Result]:
    async with rig() as setup, setup.database() as database:
        crowd, random, groups = setup.crowd, Random(1), Groups(setup, database, MANY)
        await groups.fill(RENAMED_IN)
        (other,) = await populate(crowd, setup.redis.url, 1, time.time() + DAY, with_chats=True)
        games = [await _longest_game(crowd, database, random) for _ in range(REPEATS)]
        await setup.start_bot()
        await setup.finish_rewriting()
        await setup.play(1)
        heavy = {
            "the end of a 200-move game": [
                partial(win, crowd, table, MAX_MOVES - 1, code) for table, code in games
            ],
            "its review": [partial(_review, crowd, table) for table, _ in games],
            f"a rename in {RENAMED_IN} large groups": [await groups.rename(other)] * REPEATS,
        }
        for name, acts in heavy.items():
            yield await _holdup(name, crowd, other, acts)


async def daily_backup() -> AsyncIterator[Result]:
    """The bot's own backup runs in its event loop, and begins as soon as it starts on new data."""
    async with rig(BACKUP_KEEP="7") as setup, setup.database() as database:
        await populate_finished(database, 100_000)
        crowd, waits = setup.crowd, list[float]()
        (other,) = await populate(crowd, setup.redis.url, 1, time.time() + DAY, with_chats=True)
        await setup.start_bot()
        tapping = asyncio.create_task(keep_tapping(crowd, other, waits))
        async with asyncio.timeout(crowd.patience):
            while "Backed up" not in setup.bot.log:
                await asyncio.sleep(0.1)
        await stop_all([tapping])
    p99 = 1000 * statistics.quantiles(waits, n=100)[-1]
    yield Result(
        "a tap during the daily backup of 100,000 games",
        f"p99 {p99:.0f} ms of {len(waits)} taps, the slowest {1000 * max(waits):.0f}",
        f"≤ {LONGEST_WAIT_MS} ms",
        p99 <= LONGEST_WAIT_MS,
    )
