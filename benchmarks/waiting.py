"""In chaos: what players do out of turn. They plan, give time, and pause the group."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from benchmarks.crowd import Crowd, Table
from benchmarks.daily import stored_match
from tests.kit.reading import all_text, bot_messages
from tgbot.playground.content import Json
from tgbot.playground.state import Person
from tgbot.rules.plans import Slot, stamp
from tgbot.rules.view import view_of
from tgbot.store.database import Database
from tgbot.ui.taps import Action, Tap

SHARES = {"plans": 4, "gifts of time": 1, "pauses": 1, "": 4}


class Waiting:
    def __init__(
        self, crowd: Crowd, database: Database, groups: set[int], random: Random, done: Counter[str]
    ) -> None:
        self._crowd, self._database, self._groups = crowd, database, groups
        self._random, self._done, self._paused = random, done, set[int]()
        self.problems: list[str] = []
        crowd.meanwhile = self._act

    def audit(self, table: Table, record: Json) -> Iterator[str]:
        self._done["plans played"] += len(table.planned)
        if [at for at, move in enumerate(record["moves"]) if move.get("planned")] != table.planned:
            yield f"{table.game_id}: the moves marked as planned are not the planned ones"

    async def _act(self, table: Table, turn: int, person: Person) -> bool:
        if table.group.id not in self._groups:
            return False
        (kind,) = self._random.choices(list(SHARES), list(SHARES.values()))
        # Each kind comes first once, so that even a short run has them all.
        kind = next((each for each in SHARES if each and not self._done[each]), kind)
        self._done.update([kind] if kind else [])
        if kind == "plans":
            await self._plan(table, turn, person)
        elif kind == "gifts of time":
            await self._give_time(table, turn, person)
        elif kind == "pauses" and table.group.id not in self._paused:
            await self._pause(table)
        return kind == "plans"

    async def _plan(self, table: Table, turn: int, person: Person) -> None:
        crowd, count = self._crowd, len(table.people)
        view = view_of((await stored_match(self._database, table.game_id)).game)
        own = Tap(Action.ASK, table.game_id, stamp(view, (turn + 1) % count), slot=Slot.NEXT)
        await crowd.write(person, crowd.chat_of(person), "/ask")
        steps = crowd.question_steps(table, int(own.data().split(":")[2]), (turn + 2) % count)
        await crowd.go_through_wizard(table, person, steps[1:])

    async def _give_time(self, table: Table, turn: int, giver: Person) -> None:
        crowd, chat = self._crowd, self._crowd.chat_of(await self._crowd.on_turn(table, turn))
        gifts = all_text(chat).count("بیشتر وقت داد")
        welcome = bot_messages(crowd.chat_of(giver))[0]
        await crowd.tap(giver, welcome, f"extend!:{table.game_id}:{turn}:", any_data=True)
        await crowd.see([chat], lambda: all_text(chat).count("بیشتر وقت داد") > gifts)
        match = await stored_match(self._database, table.game_id)
        turns = match.clock.between(match.timing.runs_since, match.deadline) / match.clock.seconds
        if round(turns) != 2:
            self.problems.append(f"{table.game_id}: time was not given exactly once")

    async def _pause(self, table: Table) -> None:
        self._paused.add(table.group.id)
        for command, sign in (("/pause", "متوقف کرد"), ("/resume", "دوباره راه انداخت")):
            await self._crowd.write(table.people[0], table.group, command)
            # Telegram may fail to say who is an admin.
            if (await self._crowd.see_text(table.group, f"{sign}|نتونستم ببینم"))[0] != sign:
                return
            match = await stored_match(self._database, table.game_id)
            if bool(match.timing.paused_until) != (command == "/pause"):
                self.problems.append(f"{table.game_id}: {command} did not reach its clock")
