"""Use cases on their own: no Telegram, no screens."""

from dataclasses import dataclass
from random import Random

import pytest

from tests.kit.stage import MONDAY_MORNING
from tgbot.play import lobby_requests, people
from tgbot.play.events import Event
from tgbot.play.work import Subscriber, Work
from tgbot.rules.clock import HOUR
from tgbot.store.database import Database
from tgbot.store.documents import Group, User
from tgbot.store.transaction import Transaction


@dataclass
class Someone:
    user: User
    group: Group | None
    thread: int | None = None
    anonymous: bool = False
    admin: bool = False
    outsider: bool = False

    async def is_admin(self):
        return self.admin

    async def is_admin_of(self, chat):
        return self.admin

    async def is_member_of(self, chat):
        return not self.outsider


class Club:
    """One unit of work, and the events that it has emitted."""

    def __init__(self, database):
        self.database, self.events = database, []
        store = Transaction(database, MONDAY_MORNING)
        self.work = Work(store, Random(1), "bot", 6 * HOUR, [Subscriber(Event, self._note)])

    async def _note(self, work, event):
        self.events.append(type(event).__name__)

    async def member(self, user_id, chat=-1, **traits):
        user = await people.greet(self.work, user_id, f"user {user_id}", in_private=True)
        group = await self.work.group(chat) if chat else None
        if group:
            self.work.store.put(group)
        return Someone(user, group, **traits)

    async def lobby(self, *user_ids, chat=-1):
        host, *guests = [await self.member(user_id, chat) for user_id in user_ids]
        opened = await lobby_requests.new_game(self.work, host, "title")
        for guest in guests:
            await lobby_requests.join(self.work, guest, opened.id)
        return opened

    async def game(self, *user_ids, chat=-1):
        opened = await self.lobby(*user_ids, chat=chat)
        await lobby_requests.begin(self.work, await self.member(user_ids[0], chat), opened.id)
        self.events.clear()
        return await self.work.match(opened.id)


@pytest.fixture
async def club():
    database = Database.in_memory("test")
    yield Club(database)
    await database.close()
