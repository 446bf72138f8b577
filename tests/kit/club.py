"""Use cases on their own: no Telegram, no screens."""

from dataclasses import dataclass, replace
from random import Random

from tests.kit.stage import MONDAY_MORNING
from tgbot.chat import users
from tgbot.chat.events import Event, UserEvent
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.feature import Subscriber
from tgbot.features.lobbies.service import requests
from tgbot.games.service.access import load_match
from tgbot.installed import FEATURES
from tgbot.rules.cards import MAX_PLAYERS
from tgbot.rules.clock import HOUR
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
    """One unit of work, with no announcements, and the events about games that it emits."""

    def __init__(self, database):
        self.database, self.events = database, []
        store = Transaction(database, MONDAY_MORNING)
        use_cases = (s for s in FEATURES.subscribers if ".service" in s.handle.__module__)
        features = replace(FEATURES, subscribers=[Subscriber(Event, self._note), *use_cases])
        self.work = UnitOfWork(store, Random(1), "bot", 6 * HOUR, features)

    async def _note(self, work, event):
        if not isinstance(event, UserEvent):
            self.events.append(type(event).__name__)

    async def member(self, user_id, chat=-1, **traits):
        user = await users.update_profile(self.work, user_id, f"user {user_id}", in_private=True)
        group = await self.work.group(chat) if chat else None
        if group:
            self.work.store.put(group)
        return Someone(user, group, **traits)

    async def lobby(self, *user_ids, chat=-1):
        host, *guests = [await self.member(user_id, chat) for user_id in user_ids]
        opened = await requests.new_game(self.work, host, "title")
        for guest in guests:
            await requests.join(self.work, guest, opened.id)
        return opened

    async def game(self, *user_ids, chat=-1):
        opened = await self.lobby(*user_ids, chat=chat)
        if len(user_ids) < MAX_PLAYERS:  # A full lobby begins by itself.
            await requests.begin(self.work, await self.member(user_ids[0], chat), opened.id)
        self.events.clear()
        return await load_match(self.work, opened.id)
