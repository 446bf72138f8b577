"""People who play the daily code by buttons: for the chaos run, and to price a result."""

import asyncio
import re
import statistics
import time
from collections.abc import AsyncIterator, Iterator
from functools import partial

from benchmarks import audit
from benchmarks.crowd import TOKEN, Crowd, Table
from benchmarks.population import populate_solvers
from benchmarks.rig import Result, Rig, rig
from tests.kit.reading import all_text, fa
from tgbot.features.daily import rules as daily_rules
from tgbot.games.documents.match import Match
from tgbot.playground.content import Json
from tgbot.playground.state import Person
from tgbot.rules.clock import day_of
from tgbot.runtime.retries import retry_redis
from tgbot.store.database import Database
from tgbot.store.transaction import Transaction

AT_ONCE, REPEATS = 100, 7


class Solvers:
    """A group's members, who come by its card. Each asks one question more than the last."""

    def __init__(self, crowd: Crowd, database: Database, count: int) -> None:
        self._crowd, self._database, self.table = crowd, database, crowd.gather(count)
        self._tries: dict[int, Table] = {}

    async def play(self) -> None:
        crowd, group, day = self._crowd, self.table.group, day_of(time.time())
        await crowd.write(self.table.people[0], group, "/daily")
        card = await crowd.see_button(group, "try:")
        await asyncio.gather(*(self._play(p, n, card) for n, p in enumerate(self.table.people)))
        for asked, person in enumerate(self.table.people):
            if day_of(time.time()) == day:  # Past midnight, they may be on two cards.
                match = await stored_match(self._database, self._tries[person.id].game_id)
                points = fa(daily_rules.points_after(asked, match.par))
                await crowd.see_text(group, rf"{person.name}( \d+)?: {points} امتیاز در ۱ روز")

    async def _play(self, person: Person, questions: int, card: tuple[Json, str]) -> None:
        crowd = self._crowd
        await crowd.tap(person, *card)
        own, code = await begin_try(crowd, self._database, person)
        self._tries[person.id] = own
        for turn in range(questions):
            await crowd.go_through_wizard(own, person, crowd.question_steps(own, turn, 1))
        await crowd.go_through_wizard(own, person, crowd.guess_steps(own, questions, 1, code))
        await crowd.see_text(crowd.chat_of(person), "پشت هم: ۱")

    def audit(self, tries: list[Json]) -> Iterator[str]:
        for person, own in self._tries.items():
            stored = [record for record in tries if record["player"] == person]
            if [record["status"] for record in stored] != ["solved"]:
                yield f"user {person} has not exactly one try, and that solved"
                continue
            moves = [move | {"player": 0, "target": 1} for move in stored[0]["moves"]]
            as_a_game = {"id": own.game_id, "players": [{"id": person}], "moves": moves}
            yield from audit.moves_are_those_confirmed(own, stored[0] | as_a_game)
            if re.search(f"«|{fa(*stored[0]['code'])}", all_text(self.table.group)):
                yield f"chat {self.table.group.id} was shown a question or a code"


def one_table_a_day(tries: list[Json]) -> Iterator[str]:
    deals = {(record["day"], *record["table"]) for record in tries}
    if len(deals) != len({record["day"] for record in tries}):
        yield "a day had two tables"


async def stored_match(database: Database, game_id: str) -> Match:
    return await retry_redis(lambda: Transaction(database, 0).get(Match, game_id))


async def begin_try(crowd: Crowd, database: Database, person: Person) -> tuple[Table, list[int]]:
    """Returns the code too, as read from the store."""
    chat = crowd.chat_of(person)
    await crowd.write(person, chat, "/start daily_")
    game_id = (await crowd.see_button(chat, "guess:"))[1].split(":")[1]
    match = await stored_match(database, game_id)
    return Table(chat, [person], game_id), list(match.deal.codes[daily_rules.HOLDER])


async def _cpu_ms_of_a_result(setup: Rig, database: Database) -> float:
    """From ✅ on the guess to the result. Nothing before it is counted."""
    crowd = setup.crowd
    people = [crowd.newcomer() for _ in range(AT_ONCE)]
    begun = await asyncio.gather(*map(partial(begin_try, crowd, database), people))
    for person, (_, code) in zip(people, begun, strict=True):
        await crowd.write(person, crowd.chat_of(person), fa(*code))
    cards = [await crowd.see_button(crowd.chat_of(person), "guess!") for person in people]
    await asyncio.sleep(0.5)
    cpu = setup.cpu()
    for person, card in zip(people, cards, strict=True):
        await crowd.tap(person, *card)
    for person in people:
        await crowd.see_text(crowd.chat_of(person), r"بین \d{4,} نفری")
    await asyncio.sleep(0.5)
    return 1000 * (setup.cpu() - cpu) / AT_ONCE


async def results() -> AsyncIterator[Result]:
    async with rig() as small, rig() as large:
        sides = []
        for setup, count in ((small, 1000), (large, 100_000)):
            database = Database.at(setup.redis.url, TOKEN.partition(":")[0])
            await populate_solvers(database, count)
            await setup.start_bot()
            sides.append((setup, database))
        # In turns, and the median of each, so that the machine's moods fall on both alike.
        runs = [[await _cpu_ms_of_a_result(*side) for side in sides] for _ in range(REPEATS)]
        for _, database in sides:
            await database.close()
    few, many = map(statistics.median, zip(*runs, strict=True))
    yield Result(
        "a daily result among 100,000 solvers against 1,000",
        f"{many:.2f} ms of CPU against {few:.2f}: {many / few:.2f} ×",
        "≤ 1.2 ×",
        many / few <= 1.2,
    )
