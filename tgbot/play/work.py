"""What every use case is given."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from tgbot.play.events import Event
from tgbot.rules.clock import run_clock
from tgbot.rules.game import Status
from tgbot.rules.player import Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import Group, Match, OpenLobby, User
from tgbot.store.forgetting import QUEUE, Forgetting
from tgbot.store.transaction import Transaction

E = TypeVar("E", bound=Event)


@dataclass(frozen=True, slots=True)
class Subscriber(Generic[E]):
    event: type[E]
    handle: Callable[["Work", E], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Work:
    """The context of one unit of work: its transaction, its dependencies, and who hears its events.

    Each attempt gets a new one. Whoever made it commits it, or drops it after a `Refusal`.
    """

    store: Transaction
    random: Random
    bot_username: str
    default_turn_seconds: int
    subscribers: Sequence[Subscriber[Any]]

    @property
    def now(self) -> float:
        return self.store.now

    async def emit(self, event: Event) -> None:
        """Run the event's subscribers, in their order. If one fails, so does the whole change."""
        for subscriber in self.subscribers:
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
            if group.moved_to in passed:  # Damage can make a circle.
                return asked_for
            passed.add(group.moved_to)
            group = await self.store.get(Group, group.moved_to) or Group(id=group.moved_to)
        return group

    async def match(self, game_id: str) -> Match:
        if match := await self.store.get(Match, game_id):
            if match.game.status is not Status.RUNNING:
                await self._hide_the_forgotten(match)
            return match
        is_damaged = await self.store.was_set_aside(Match.key_of(game_id))
        raise Refusal(Reason.DAMAGED if is_damaged else Reason.UNKNOWN_GAME)

    async def _hide_the_forgotten(self, match: Match) -> None:
        """The search for them may not have reached this game yet."""
        for queue in await self.store.get_readable(Forgetting, [QUEUE]):
            for wanted in queue.waiting:
                if match.id not in queue.new_games.get(wanted.id, ()):
                    match.make_anonymous(wanted.id)

    async def lobby(self, game_id: str) -> OpenLobby:
        if lobby := await self.store.get(OpenLobby, game_id):
            return lobby
        if match := await self.store.get(Match, game_id):
            is_running = match.game.status is Status.RUNNING
            raise Refusal(Reason.GAME_BEGUN if is_running else Reason.GAME_OVER)
        raise Refusal(Reason.LOBBY_CLOSED)

    async def people_in(self, players: Iterable[Player]) -> list[User]:
        """The profiles of those who are users, as far as they can be read."""
        return await self.store.get_readable(User, [p.id for p in players if p.is_user])

    def after_outages(self, match: Match, moment: int) -> int:
        """A moment on the game's clock, put off by the time the bot has lost since it was set."""
        lost = max(self.store.lost - match.lost, 0) if match.traits.has_turn_clock else 0
        return int(run_clock(match.options.turn_seconds, match.quiet, moment, lost))
