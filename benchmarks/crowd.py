"""Many groups playing whole games through the emulator, by buttons alone."""

import asyncio
import itertools
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import TypeVar

from aiohttp import web

from tests.kit.fingers import tap_as_if_offered
from tests.kit.reading import buttons_of, text_of
from tgbot.playground.content import Json
from tgbot.playground.emulator import Emulator
from tgbot.playground.state import Chat, Person
from tgbot.playground.world import World
from tgbot.rules.question import Relation, Subject
from tgbot.runtime.service import listening

T = TypeVar("T")
TOKEN = "4242:crowd-token-that-must-never-be-logged"
NAMES = ("سارا", "علی", "مریم", "Reza", "نگار", "کیان", "Parisa", "بهرام")
OWN_CODE = r"کد تو: (\d+، \d+، \d+)"
QUESTIONS = 15
"""About what two players who halve ask between them."""
TURN_SECONDS, CHANGEOVER_SECONDS = 2, 0.3


@dataclass
class Table:
    """One group's game, as its players know it."""

    group: Chat
    people: list[Person]
    game_id: str = ""
    codes: dict[int, list[int]] = field(default_factory=dict)
    confirmed: list[tuple[int, str]] = field(default_factory=list)
    """Who tapped each ✅, and what the button said."""
    planned: list[int] = field(default_factory=list)
    """The turns that were played from a plan."""


class Crowd:
    def __init__(
        self, seed: int = 1, patience: float = 120, *, flood_control: bool = False
    ) -> None:
        self.world = World(TOKEN)
        self.emulator = Emulator(self.world, flood_control=flood_control)
        self.emulator.sits_out = 0
        self.questions = QUESTIONS
        self.before_turn: Callable[[Table, int], None] = lambda _table, _turn: None
        self.before_confirming: Callable[[Table, Person, str], bool] = lambda *_: False
        """Returns whether the same move is being confirmed somewhere else too."""
        self.meanwhile: Callable[[Table, int, Person], Awaitable[bool]] | None = None
        """Given the next player, does something out of turn. Returns whether they made a plan."""
        self.before_last_move: Callable[[Table], Awaitable[None]] | None = None
        self.takes_turn: int | None = None
        """0 or 1: at its rate, it acts only in every other stretch of `TURN_SECONDS`."""
        self.random = Random(seed)
        self.patience = patience
        self.updates = 0
        self.last_tap = 0.0
        self.latencies: list[float] = []
        """Seconds from each tap in a wizard to its edited message."""
        self.rate: float | None = None
        """Updates a second, from all players together; None for as fast as the bot goes."""
        self.on_update: Callable[[Json], None] = lambda _: None
        self._next_slot = 0.0
        self._ids = itertools.count(1000)
        self._watchers: defaultdict[int, list[asyncio.Event]] = defaultdict(list)
        self.world.listeners.append(self._wake)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[dict[str, str]]:
        """Yields the settings that point a bot at this crowd."""
        app = web.Application()
        app.add_routes(self.emulator.routes())
        async with listening(app, "127.0.0.1", 0) as port:
            yield {
                "BOT_TOKEN": TOKEN,
                "BOT_API_URL": f"http://127.0.0.1:{port}",
                "FLOOD_CONTROL": "on" if self.emulator.methods.flood else "off",
            }

    def newcomer(self) -> Person:
        return self.world.add_person(next(self._ids), self.random.choice(NAMES))

    def gather(self, players: int = 2) -> Table:
        people = [self.newcomer() for _ in range(players)]
        group = self.world.add_group(-next(self._ids), "دورهمی", people)
        group.members[self.world.bot["id"]] = "member"
        return Table(group, people)

    def disperse(self, table: Table) -> None:
        del self.world.state.chats[table.group.id]
        for person in table.people:
            del self.world.state.chats[person.id], self.world.state.people[person.id]

    def chat_of(self, person: Person) -> Chat:
        return self.world.state.chats[person.id]

    async def see(self, chats: list[Chat], look: Callable[[], T | None]) -> T:
        """Wait until something shows in these chats. Nobody ever taps twice to help the bot."""
        changed = asyncio.Event()
        for chat in chats:
            self._watchers[chat.id].append(changed)
        try:
            async with asyncio.timeout(self.patience):
                while not (found := look()):
                    await changed.wait()
                    changed.clear()
                return found
        finally:
            for chat in chats:
                self._watchers[chat.id].remove(changed)
                if not self._watchers[chat.id]:
                    del self._watchers[chat.id]

    async def see_button(self, chat: Chat, data: str) -> tuple[Json, str]:
        return await self.see([chat], lambda: _button(chat, data))

    async def see_text(self, chat: Chat, pattern: str) -> re.Match[str]:
        def look() -> re.Match[str] | None:
            found = (re.search(pattern, text_of(m)) for m in reversed(chat.messages.values()))
            return next(filter(None, found), None)

        return await self.see([chat], look)

    async def write(self, person: Person, chat: Chat, text: str) -> None:
        await self._pace()
        self.on_update(self.world.write(person, chat, text))

    async def tap(
        self, person: Person, message: Json, data: str, *, any_data: bool = False
    ) -> float:
        """With `any_data`, as if the message had such a button."""
        await self._pace()
        tap = partial(tap_as_if_offered, self.world) if any_data else self.world.tap
        self.on_update(tap(person, message, data).update)
        self.last_tap = time.perf_counter()
        return self.last_tap

    async def tap_afresh(self, person: Person, data: str) -> float:
        """Tap a button with this data, as if a new message in their private chat had it."""
        message = self.chat_of(person).post(time.time(), self.world.bot, text="…")
        return await self.tap(person, message, data, any_data=True)

    async def play(self, table: Table) -> Table:
        await self.begin(table)
        order: list[Person] = []
        count, plan = len(table.people), None
        for turn in range(self.questions + 1):
            self.before_turn(table, turn)
            if plan and await self._was_played(table, turn):
                table.confirmed.append(plan)
                table.planned.append(turn)
                order.append(order[turn - count])
                plan = None
                continue
            order.append(person := await self.on_turn(table, turn))
            target, plan = (turn + 1) % count, None
            may_plan = self.meanwhile and count <= turn + 1 < self.questions
            if may_plan and await self.meanwhile(table, turn, order[turn + 1 - count]):
                plan = table.confirmed.pop()
            if turn < self.questions:
                steps = self.question_steps(table, turn, target)
            else:
                if self.before_last_move:
                    await self.before_last_move(table)
                steps = self.guess_steps(table, turn, target, table.codes[order[target].id])
            await self.go_through_wizard(table, person, steps)
        await self.see_text(table.group, "برنده شد")
        return table

    async def on_turn(self, table: Table, turn: int) -> Person:
        chats, offer = list(map(self.chat_of, table.people)), f"ask:{table.game_id}:{turn}:"
        chat = await self.see(chats, lambda: next((c for c in chats if _button(c, offer)), None))
        return self.world.state.people[chat.id]

    async def _was_played(self, table: Table, turn: int) -> bool:
        """Whether that turn's plan was played, and not dropped: by whose turn card comes next."""
        chats = list(map(self.chat_of, table.people))

        def offered() -> int | None:
            turns = (
                n
                for n in (turn, turn + 1)
                for c in chats
                if _button(c, f"ask:{table.game_id}:{n}:")
            )
            return next(turns, None)

        return await self.see(chats, offered) > turn

    async def begin(self, table: Table) -> None:
        host, *guests = table.people
        for person in table.people:
            await self.write(person, self.chat_of(person), "/start")
            await self.see_button(self.chat_of(person), "computers:")
        await self.write(host, table.group, "/newgame")
        card, join = await self.see_button(table.group, "join:")
        table.game_id = join.split(":")[1]
        for guest in guests:
            await self.tap(guest, card, join)
        if len(table.people) < 4:
            await self.tap(
                host,
                *await self.see_button(table.group, f"begin:{table.game_id}:{len(table.people)}"),
            )
        for person in table.people:
            hand = await self.see_text(self.chat_of(person), OWN_CODE)
            table.codes[person.id] = [int(card) for card in hand[1].split("،")]

    def question_steps(self, table: Table, turn: int, target: int) -> list[str]:
        """How the data of each button to tap begins."""
        at = f":{table.game_id}:{turn}:"
        subject, relation = self.random.choice(list(Subject)), self.random.choice(list(Relation))
        opponent = [f"ask{at}{target}...."] if len(table.people) > 2 else []
        comparison = [f"ask{at}{target}.{subject}.{relation}.."] * (relation is not Relation.PARITY)
        return [
            f"ask{at}$",
            *opponent,
            f"ask{at}{target}.{subject}...",
            *comparison,
            f"ask{at}{target}.{subject}.{relation}.#",
            f"ask!{at}",
        ]

    def guess_steps(self, table: Table, turn: int, target: int, code: list[int]) -> list[str]:
        at = f":{table.game_id}:{turn}:"
        first = 0 if len(table.people) > 2 else 1
        keys = [f"guess{at}{'.'.join(map(str, [target, *code[:n]]))}$" for n in range(first, 4)]
        return [f"guess{at}$", *keys, f"guess!{at}"]

    async def go_through_wizard(self, table: Table, person: Person, steps: list[str]) -> None:
        chat, tapped_at = self.chat_of(person), None
        for step in steps:
            message, data = await self.see_button(chat, step)
            if tapped_at:
                self.latencies.append(time.perf_counter() - tapped_at)
            has_rival = step == steps[-1] and self.before_confirming(table, person, data)
            tapped_at = await self.tap(person, message, data)
        table.confirmed.append((person.id, data))
        if has_rival:
            return
        await self.see([chat], lambda: data not in str(chat.messages[message["message_id"]]))
        assert tapped_at is not None
        self.latencies.append(time.perf_counter() - tapped_at)

    async def _pace(self) -> None:
        self.updates += 1
        if self.rate:
            now = time.perf_counter()
            self._next_slot = max(self._next_slot, now) + self.random.expovariate(self.rate)
            if self.takes_turn is not None:
                into = (self._next_slot - self.takes_turn * TURN_SECONDS) % (2 * TURN_SECONDS)
                if into > TURN_SECONDS - CHANGEOVER_SECONDS:
                    self._next_slot += 2 * TURN_SECONDS - into
            await asyncio.sleep(self._next_slot - now)

    def _wake(self, chat: Chat) -> None:
        for changed in self._watchers.get(chat.id, ()):
            changed.set()


def _button(chat: Chat, wanted: str) -> tuple[Json, str] | None:
    """A recent button whose data begins so. A final $ ends the data, and a final # is a digit."""
    for message in itertools.islice(reversed(chat.messages.values()), 8):
        for button in buttons_of(message):
            data = button.get("callback_data", "")
            rest = data.removeprefix(wanted.rstrip("$#"))
            if rest != data and {"$": not rest, "#": rest[:1].isdigit()}.get(wanted[-1], True):
                return message, data
    return None
