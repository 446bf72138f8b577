"""What the same five things cost in groups of 20 rated members and of 2,000."""

import asyncio
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from itertools import count

from benchmarks.crowd import Crowd, Table
from benchmarks.daily import begin_try, stored_match
from benchmarks.population import MOVES_MADE, populate, populate_tables
from benchmarks.rig import Result, Rig, rig
from tests.kit.reading import fa
from tgbot.chat.profiles import User
from tgbot.features.riddles.documents import StoredRiddle
from tgbot.playground.state import Person
from tgbot.rules.clock import DAY
from tgbot.store.database import Database
from tgbot.store.transaction import Transaction

FEW, MANY = 20, 2000
REPEATS, AT_ONCE = 9, 6
RENAMED_IN = 51
SETTLE_SECONDS = 0.25

Act = Callable[[], Awaitable[object]]
"""What is measured. It returns once its effect shows."""


class Groups:
    """Groups with full tables and a running duel each. One person has rows in many of them."""

    def __init__(self, setup: Rig, database: Database, members: int) -> None:
        self._setup, self._crowd, self._database = setup, setup.crowd, database
        self._members, self._names = members, count()
        self.regular = self._crowd.newcomer()
        self.tables: list[Table] = []

    async def fill(self, groups: int) -> None:
        url, regular = self._setup.redis.url, self.regular
        self.tables = await populate(self._crowd, url, groups, time.time() + DAY, with_chats=True)
        members = [regular.id, *range(10**9, 10**9 + self._members - 1)]
        for table in self.tables:
            await populate_tables(self._database, table.group.id, members)
        store, listed_in = Transaction(self._database, 0), [t.group.id for t in self.tables]
        store.put(User(id=regular.id, name=regular.name, listed_in=listed_in[:RENAMED_IN]))
        await store.commit()

    async def cpu_ms(self, prepare: Callable[["Groups", Table], Awaitable[Act]], at: int) -> float:
        tables = self.tables[at * AT_ONCE :][:AT_ONCE]
        acts = await asyncio.gather(*(prepare(self, table) for table in tables))
        await asyncio.sleep(SETTLE_SECONDS)
        cpu = self._setup.cpu()
        for act in acts:
            await act()
        await asyncio.sleep(SETTLE_SECONDS)
        return 1000 * (self._setup.cpu() - cpu) / len(acts)

    async def result(self, table: Table) -> Act:
        code = (await stored_match(self._database, table.game_id)).deal.codes[1]
        return partial(win, self._crowd, table, MOVES_MADE, code)

    async def top(self, table: Table) -> Act:
        async def act() -> None:
            await self._crowd.write(table.people[0], table.group, "/top")
            await self._crowd.see_text(table.group, r"۱۵\.")

        return act

    async def daily_result(self, table: Table) -> Act:
        crowd, person = self._crowd, table.people[0]
        await crowd.write(person, table.group, "/daily")
        await crowd.tap(person, *await crowd.see_button(table.group, "try:"))
        _, code = await begin_try(crowd, self._database, person)
        await crowd.write(person, crowd.chat_of(person), fa(*code))
        card = await crowd.see_button(crowd.chat_of(person), "guess!")

        async def act() -> None:
            await crowd.tap(person, *card)
            await crowd.see_text(table.group, "۱[۳-۵] امتیاز")  # More than any other row has.

        return act

    async def riddle_answer(self, table: Table) -> Act:
        """A right one, which also ranks its solver."""
        crowd, person = self._crowd, table.people[1]
        await crowd.write(person, table.group, "/riddle 1")
        riddle_id = (await crowd.see_button(table.group, "answer:"))[1].split(":")[1]
        stored = await Transaction(self._database, 0).get(StoredRiddle, riddle_id)

        async def act() -> None:
            await crowd.tap_afresh(person, f"answer!:{riddle_id}:0:.{_dotted(stored.riddle.code)}")
            await crowd.see_button(table.group, "solution:")

        return act

    async def rename(self, _: Table) -> Act:
        async def act() -> None:
            self.regular.name = f"name {next(self._names)}"
            await _be_answered(self._crowd, self.regular, "/rules")

        return act


async def win(crowd: Crowd, table: Table, turn: int, code: Sequence[int]) -> None:
    """The player on turn names the next one's code."""
    mover, target = (each % len(table.people) for each in (turn, turn + 1))
    guess = f"guess!:{table.game_id}:{turn}:{target}.{_dotted(code)}"
    await crowd.tap_afresh(table.people[mover], guess)
    await crowd.see_text(table.group, "برنده شد")


async def _be_answered(crowd: Crowd, person: Person, text: str) -> None:
    chat = crowd.chat_of(person)
    await crowd.write(person, chat, text)
    written = len(chat.messages)
    await crowd.see([chat], lambda: len(chat.messages) > written)


def _dotted(code: Sequence[int]) -> str:
    return ".".join(map(str, code))


MEASURES = {
    "a result": Groups.result,
    "/top": Groups.top,
    "a daily result": Groups.daily_result,
    "a riddle's answer": Groups.riddle_answer,
    f"a rename in {RENAMED_IN} groups": Groups.rename,
}


async def large_groups() -> AsyncIterator[Result]:
    async with rig() as small, rig() as large, small.database() as one, large.database() as other:
        sides = Groups(small, one, FEW), Groups(large, other, MANY)
        for setup, side in zip((small, large), sides, strict=True):
            await side.fill(REPEATS * AT_ONCE)
            await setup.start_bot()
            await setup.finish_rewriting()
        for name, prepare in MEASURES.items():
            # Side by side, so that the machine's drift falls on both alike.
            runs = [
                await asyncio.gather(*(side.cpu_ms(prepare, at) for side in sides))
                for at in range(REPEATS)
            ]
            few, many = map(statistics.median, zip(*runs, strict=True))
            yield Result(
                f"{name}, {MANY:,} members against {FEW}",
                f"{many:.2f} ms of CPU against {few:.2f}: {many / few:.2f} ×",
                "≤ 1.2 ×",
                many / few <= 1.2,
            )
