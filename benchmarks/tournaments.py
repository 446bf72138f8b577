"""A group that plays a whole tournament by buttons: for the chaos run, and to time its rounds."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from functools import partial
from math import ceil, log2

from benchmarks import audit
from benchmarks.bystander import keep_tapping
from benchmarks.crowd import OWN_CODE, Crowd, Table
from benchmarks.population import populate
from benchmarks.rig import API_LATENCY, Result, rig
from tests.kit.reading import all_text, bot_messages, buttons_of, fa, text_of
from tgbot.features.tournaments.rules.tournament import MAX_ENTRANTS
from tgbot.features.tournaments.screens.standings import ROWS_PER_PAGE
from tgbot.playground.content import Json
from tgbot.playground.state import Person
from tgbot.rules.clock import DAY

SETTLE_SECONDS = 2


class Entrants:
    """In each game the starter asks one question, and the other then guesses rightly."""

    def __init__(self, crowd: Crowd, count: int) -> None:
        self._crowd, self.table = crowd, crowd.gather(count)
        self.rounds = ceil(log2(count)) + 1
        self._games: dict[str, Table] = {}

    async def play(self) -> None:
        await self.sign_up()
        await self.begin()
        for number in range(1, self.rounds + 1):
            await asyncio.gather(*map(self.play_game, await self.games_of_round(number)))
        await self._crowd.see_text(self.table.group, "🥇")

    async def sign_up(self) -> None:
        crowd, group, (host, *others) = self._crowd, self.table.group, self.table.people
        for person in self.table.people:
            await crowd.write(person, crowd.chat_of(person), "/start")
        for person in self.table.people:
            await crowd.see_button(crowd.chat_of(person), "computers:")
        await crowd.write(host, group, "/tournament")
        card, join = await crowd.see_button(group, "signup:")
        for person in others:
            await crowd.tap(person, card, join)
        await crowd.see_text(group, rf"\({fa(len(self.table.people))} از")

    async def begin(self) -> None:
        card, begin = await self._crowd.see_button(self.table.group, "pair:")
        await self._crowd.tap(self.table.people[0], card, begin)

    async def games_of_round(self, number: int) -> list[Table]:
        """Once everyone has their code or their bye."""
        games: dict[str, Table] = {}
        for person in self.table.people:
            chat = self._crowd.chat_of(person)
            news = await self._crowd.see([chat], lambda p=person: self._news_of(p, number))
            if code := re.search(OWN_CODE, text_of(news)):
                game_id = buttons_of(news)[0]["callback_data"].split(":")[1]
                game = games.setdefault(game_id, Table(self.table.group, [], game_id))
                game.people.append(person)
                game.codes[person.id] = [int(card) for card in code[1].split("،")]
        self._games |= games
        return list(games.values())

    async def play_game(self, game: Table) -> None:
        crowd = self._crowd
        starter = await crowd.on_turn(game, 0)
        await crowd.go_through_wizard(game, starter, crowd.question_steps(game, 0, 1))
        steps = crowd.guess_steps(game, 1, 0, game.codes[starter.id])
        await crowd.go_through_wizard(game, await crowd.on_turn(game, 1), steps)

    def audit(self, records: dict[str, Json]) -> Iterator[str]:
        group, count = self.table.group, len(self.table.people)
        own = [record for record in records.values() if record["chat"] == group.id]
        if Counter(r["round"] for r in own) != dict.fromkeys(range(1, self.rounds + 1), count // 2):
            yield f"chat {group.id}: a round of its tournament was paired twice, or not at all"
        if len({frozenset(p["id"] for p in record["players"]) for record in own}) != len(own):
            yield f"chat {group.id}: two met twice in its tournament"
        for game in self._games.values():
            yield from audit.moves_are_those_confirmed(game, records[game.game_id])
        if "کد تو" in all_text(group):
            yield f"chat {group.id}: a code went to the group"
        final = [text for text in map(text_of, bot_messages(group)) if "امتیاز مساوی" in text]
        shown = re.findall(r": (\d+) امتیاز", final[-1] if final else "")
        wins = Counter(record["players"][record["winner"]]["id"] for record in own)
        games = Counter(player["id"] for record in own for player in record["players"])
        points = [wins[person] + self.rounds - played for person, played in games.items()]
        if list(map(int, shown)) != sorted(points, reverse=True)[:ROWS_PER_PAGE]:
            yield f"chat {group.id}: its card does not count each result once"

    def _news_of(self, person: Person, number: int) -> Json | None:
        wanted = rf"دور {fa(number)} (مسابقه(?s:.*)به کسی نشونش نده|حریف نداری)"
        messages = reversed(bot_messages(self._crowd.chat_of(person)))
        return next((each for each in messages if re.search(wanted, text_of(each))), None)


async def rounds() -> AsyncIterator[Result]:
    async with rig() as setup:
        crowd, entrants = setup.crowd, Entrants(setup.crowd, MAX_ENTRANTS)
        await setup.start_bot()
        await entrants.sign_up()
        crowd.emulator.latency = API_LATENCY
        (other,) = await populate(crowd, setup.redis.url, 1, time.time() + DAY, with_chats=True)
        taps, dealt, delivered = list[float](), [], []
        set_off = entrants.begin
        for number in range(1, entrants.rounds + 1):
            await asyncio.sleep(SETTLE_SECONDS)
            tapping = asyncio.create_task(keep_tapping(crowd, other, taps))
            await set_off()
            started = crowd.last_tap
            await crowd.see_text(entrants.table.group, f"دور {fa(number)} از .* شروع شد")
            dealt.append(time.perf_counter() - started)
            *games, last = await entrants.games_of_round(number)
            delivered.append(time.perf_counter() - started)
            tapping.cancel()
            await asyncio.gather(*map(entrants.play_game, games))
            set_off = partial(entrants.play_game, last)
    yield Result(
        f"a round of {MAX_ENTRANTS}, paired and dealt",
        f"the slowest of {len(dealt)} took {max(dealt):.2f} s, and {max(delivered):.2f} s to the "
        f"last picture of a code; {len(taps)} taps meanwhile, the slowest {max(taps):.2f} s",
        "< 2 s, taps within 2 s",
        max(dealt) < 2 and max(taps) <= 2,
    )
