"""The real bot, a real Redis and the emulator between them, on a clock that the test moves."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from random import Random
from unittest.mock import patch

from aiohttp import web

from tests.kit.direct import DirectTransport
from tests.kit.friend import Friend
from tests.kit.spec import problems_with_call
from tgbot.cli.records import records
from tgbot.config.settings import Settings
from tgbot.games.documents import compression
from tgbot.games.documents.match import Match
from tgbot.playground.emulator import Emulator
from tgbot.playground.errors import ApiError
from tgbot.playground.world import World
from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi import client as botapi
from tgbot.runtime.botapi.client import BotApi
from tgbot.runtime.botapi.transport import Transport
from tgbot.runtime.clock import Clock
from tgbot.runtime.service import Service, listening
from tgbot.store.database import Database
from tgbot.store.queues.queue import INBOX, OUTBOX, SHARDS
from tgbot.store.queues.timeline import Timeline
from tgbot.store.transaction import Transaction

MONDAY_MORNING = datetime.fromisoformat("2026-01-05T09:00+03:30").timestamp()
PUBLIC, LATE, WHISPER = ("جواب علنی",), ("جواب با تأخیر",), ("جواب درگوشی",)
"""The taps on a lobby's card that choose who hears an answer."""
EVERY_MOVE, RESULTS_ONLY = "هر حرکت", "فقط نتیجه"
OUR_OWN_MISTAKES = ("parse", "too long", "TOO_LONG", "INVALID", "is empty")
_COUNT_ENTRIES = """
local count = 0
for shard = 0, ARGV[2] - 1 do
  -- A damaged shard counts as waiting, until the bot has set it aside.
  count = count + (tonumber(redis.pcall('XLEN', ARGV[1] .. shard)) or 1)
end
return count
"""
_bot_ids = itertools.count(7000)


async def until(condition, seconds=20):
    """Wait for a plain or an async condition, and return its value."""
    async with asyncio.timeout(seconds):
        while True:
            value = condition()
            if value := (await value if asyncio.iscoroutine(value) else value):
                return value
            await asyncio.sleep(0.002)


class Stage:
    def __init__(self, redis_url, seed=1, bot_id=None, *, over_http=False):
        self._time_shift = MONDAY_MORNING - time.time()
        self.clock = Clock(lambda: time.time() + self._time_shift)
        self.random = Random(seed)
        self.world = World(f"{bot_id or next(_bot_ids)}:stage-token-secret", self.clock.now)
        self.emulator = Emulator(self.world, flood_control=False)
        direct = partial(DirectTransport, self.emulator, self.emulator.fault)
        self._transport = Transport if over_http else direct
        self.calls, self.last_touched = [], {}
        self.emulator.observers.append(self._note)
        self.settings = Settings(
            self.world.token, redis_url=redis_url, flood_control=False, backup_keep=0
        )
        self.database = Database.at(redis_url, self.settings.namespace)
        self.bots = []

        names = ("سارا", "Ali", "مریم", "رضا", "نگار")
        self.friends = [Friend(self, 101 + n, name) for n, name in enumerate(names)]
        self.group = self.add_group(-1001)

    def _note(self, call):
        self.calls.append(call)
        is_read = call.method != "editMessageReplyMarkup"
        if is_read and isinstance(call.result, dict) and "message_id" in call.result:
            self.last_touched[call.result["chat"]["id"]] = call.result["message_id"]

    def add_group(self, chat_id, kind="supergroup"):
        """Sara owns it."""
        group = self.world.add_group(chat_id, "دورهمی", [f.person for f in self.friends], kind)
        group.members[self.world.bot["id"]] = "member"
        return group

    @asynccontextmanager
    async def running(self, *, start=True):
        site = web.Application()
        site.add_routes(self.emulator.routes())
        async with listening(site, "127.0.0.1", 0) as port:
            self.settings = replace(self.settings, bot_api_url=f"http://127.0.0.1:{port}")
            try:
                if start:
                    await self.start()
                yield self
            finally:
                await self.stop()
                self.world.updates.set_webhook("")
                await self.database.close()
        assert [problem for call in self.calls for problem in problems_with_call(call)] == []
        errors = [str(call.error) for call in self.calls if isinstance(call.error, ApiError)]
        assert [error for error in errors if any(sign in error for sign in OUR_OWN_MISTAKES)] == []

    async def start(self, **changes):
        self.settings = settings = replace(self.settings, **changes)
        with patch.object(botapi, "Transport", self._transport):
            api = BotApi(settings)
        app = AppContext(settings, self.database, api, self.clock, self.random)
        service, stop = Service(app), asyncio.Event()
        self.bots.append((service, stop, asyncio.create_task(service.run(stop))))

    async def stop(self):
        bots, self.bots = self.bots, []
        for _, stop, _ in bots:
            stop.set()
        await asyncio.gather(*(task for *_, task in bots))

    async def restart(self, **changes):
        await self.stop()
        await self.start(**changes)

    def lose_time(self, seconds):
        """Time that passes without the bot being in touch with Telegram."""
        self._time_shift += seconds

    async def settle(self):
        async def has_settled():
            for service, *_ in self.bots:
                await service.finish_work()
            return await self.is_settled()

        await until(has_settled)

    async def is_settled(self):
        for *_, task in self.bots:
            assert not task.done(), task.result()
        busy = not (
            self.world.updates.is_awaited and all(service.is_idle for service, *_ in self.bots)
        )
        if busy or await self.waiting_in(INBOX) or await self.waiting_in(OUTBOX):
            return False
        return all(service.is_idle for service, *_ in self.bots)

    async def waiting_in(self, queue):
        return await self.database.pipelined(
            "EVAL", _COUNT_ENTRIES, 0, f"{self.database.prefix}{queue}:", SHARDS
        )

    async def wait(self, seconds, *, settle=True):
        """Let time pass with the bot running, until it has done whatever fell due."""
        self.clock.jump(seconds)
        target = int(self.clock.now())

        async def has_caught_up():
            self.world.updates.end_long_poll()
            timeline = Timeline(self.database)
            _, horizon = await timeline.due(1)
            due = await timeline.due_timers(target, 1)
            lost = int(await self.database.command("GET", self.database.prefix + "lost") or 0)
            return not due and horizon + lost >= target

        await until(has_caught_up)
        if settle:
            await self.settle()

    async def wait_until(self, moment):
        await self.wait(datetime.fromisoformat(moment).timestamp() - self.clock.now())

    async def records(self):
        return [record async for record in records(self.database, "games")]

    async def tries(self):
        return [record async for record in records(self.database, "daily")]

    async def match(self):
        return await Transaction(self.database, 0).get(Match, self.game_id)

    async def record(self):
        (record,) = await self.records()
        return record

    def sent(self, *methods):
        return [call for call in self.calls if call.method in methods and call.error is None]

    def stored(self, redis_server):
        """Every key and its contents, as one text."""
        client, parts = redis_server.client, []
        readers = {
            b"string": client.get,
            b"hash": lambda key: dict(sorted(client.hgetall(key).items())),
            b"set": client.smembers,
            b"zset": lambda key: client.zrange(key, 0, -1),
            b"stream": client.xrange,
        }
        for key in client.scan_iter():
            value = readers.get(client.type(key), str)(key)
            text = expanded(value).decode(errors="replace") if isinstance(value, bytes) else value
            parts.append(f"{key.decode().removeprefix(self.database.prefix)} {text}")
        return "\n".join(parts)

    def more_friends(self, *names):
        """They are in the stage's group."""
        for name in names:
            self.friends.append(friend := Friend(self, 101 + len(self.friends), name))
            self.group.members[friend.id] = "member"
        return self.friends[len(self.friends) - len(names) :]

    async def choose_news(self, label, chat=None):
        """What the group is shown of its games. The menu is deleted afterwards."""
        chat = chat or self.group
        await self.friends[0].says("/settings", chat)
        await self.friends[0].taps(label, chat)
        self.world.delete(chat, self.friends[0].find(label, chat)[0])

    async def lobby(self, players=2, chat=None, thread=None):
        chat = chat or self.group
        host, *guests = self.friends[:players]
        if not host.person.started:
            await host.says("/start")
        await host.says("/newgame", chat, thread)
        for guest in guests:
            await guest.taps("منم هستم", chat)

    async def game(self, players=2, *options, chat=None, thread=None):
        """Begin a game by buttons. Returns its players in turn order, each knowing their code."""
        before = {record["id"] for record in await self.records()}
        chat, host = chat or self.group, self.friends[0]
        await self.lobby(1, chat, thread)
        for option in ("⚙️", *options) if options else ():
            await host.taps(option, chat)
        for guest in self.friends[1:players]:
            await guest.taps("منم هستم", chat)
        if players < 4:
            await host.taps("شروع بازی", chat)
        (record,) = [record for record in await self.records() if record["id"] not in before]
        return self.seated_in(record)

    async def duel_on_turn(self, friend):
        """Begin a duel in the group, and play until it is this friend's turn."""
        first, _ = await self.game(2)
        if first is not friend:
            await first.asks()

    async def admin_cancels(self):
        """The group's one game, as an admin who does not play."""
        admin = self.friends[4]
        self.group.members[admin.id] = "administrator"
        await admin.says("/cancel", self.group)
        await admin.taps("✅", self.group)

    async def invite(self, host, *guests):
        """Open a lobby without a group. Returns its link."""
        invitation = await host.says("/newgame")
        link = next(word for word in invitation.split() if word.startswith("https://"))
        for guest in guests:
            await guest.presses({}, {"url": link})
        return link

    def seated_in(self, record):
        self.game_id, self.table = record["id"], record["table"]
        seated = []
        for player in record["players"]:
            if friend := next((f for f in self.friends if f.id == player["id"]), None):
                friend.code = player["code"]
                seated.append(friend)
        return seated


def wrong(code):
    return [code[0] % 11 + 1, *code[1:]]


def expanded(stored):
    """A stored string, with the compressed part of an ended game in plain text."""
    with suppress(ValueError):
        if (text := compression.expand(stored)) != stored:
            return stored.partition(b"\0")[0] + b" " + text
    return stored
