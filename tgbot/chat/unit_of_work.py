"""The unit of work that every use case is given."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from tgbot.chat.events import Event
from tgbot.chat.profiles import Group, User
from tgbot.feature import Feature
from tgbot.rules.player import Player
from tgbot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class UnitOfWork:
    """One transaction, with the dependencies that use cases need and the subscribers to events.

    Each attempt gets a new one. Its creator commits it, or discards it after a `Refusal`.
    """

    store: Transaction
    random: Random
    bot_username: str
    default_turn_seconds: int
    features: Feature
    """All installed features, combined into one."""
    owner_ids: tuple[int, ...] = ()

    @property
    def now(self) -> float:
        return self.store.now

    async def emit(self, event: Event) -> None:
        """Run the event's subscribers, in their order. If one fails, so does the whole change."""
        for subscriber in self.features.subscribers:
            if isinstance(event, subscriber.event):
                await subscriber.handle(self, event)

    async def user(self, user_id: int) -> User:
        """The stored user, or a blank one."""
        return await self.store.get(User, user_id) or User(id=user_id)

    async def group(self, chat: int) -> Group:
        """The stored group, under its new id if it has become a supergroup; or a blank one."""
        asked_for = await self.store.get(Group, chat) or Group(id=chat)
        group, passed = asked_for, {chat}
        while group.moved_to:
            if group.moved_to in passed:  # Damaged data can form a cycle.
                return asked_for
            passed.add(group.moved_to)
            group = await self.store.get(Group, group.moved_to) or Group(id=group.moved_to)
        return group

    async def people_in(self, players: Iterable[Player]) -> list[User]:
        """The profiles of the human players, skipping any that are missing or unreadable."""
        return await self.store.get_readable(User, [p.id for p in players if p.is_user])
