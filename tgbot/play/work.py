"""What every use case is given."""

from dataclasses import dataclass
from random import Random

from tgbot.rules.clock import run_clock
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.view import view_of
from tgbot.screens.scene import Heading, Scene
from tgbot.store.documents import Group, Match, OpenLobby, Sitting, User
from tgbot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Work:
    store: Transaction
    random: Random
    bot_username: str
    default_turn_seconds: int

    @property
    def now(self) -> float:
        return self.store.now

    async def user(self, user_id: int) -> User:
        """The stored user, or a blank one."""
        return await self.store.get(User, user_id) or User(id=user_id)

    async def group(self, chat: int) -> Group:
        """The stored group, under its new id if it has become a supergroup; or a blank one."""
        group = await self.store.get(Group, chat) or Group(id=chat)
        return await self.group(group.moved_to) if group.moved_to else group

    async def match(self, game_id: str) -> Match:
        if match := await self.store.get(Match, game_id):
            return match
        raise Refusal(Reason.UNKNOWN_GAME)

    async def lobby(self, game_id: str) -> OpenLobby:
        if lobby := await self.store.get(OpenLobby, game_id):
            return lobby
        raise Refusal(Reason.LOBBY_CLOSED)

    def heading(self, game: Sitting, *, private: bool) -> Heading:
        title = game.venue.title if private and game.venue else ""
        return Heading(game.id, game.mascot, title, self.bot_username)

    def scene(self, match: Match, seat: int | None = None) -> Scene:
        """The game as one seat sees it in private, or as the group does."""
        return Scene(
            heading=self.heading(match, private=seat is not None),
            players=match.players,
            view=view_of(match.game, seat),
            options=match.options,
            rated=match.rated,
            lesson=match.lesson,
            deadline=self.after_outages(match, match.deadline),
            quiet=match.quiet,
            now=self.now,
        )

    def after_outages(self, match: Match, moment: int) -> int:
        """A moment on the game's clock, put off by the time the bot has lost since it was set."""
        lost = max(self.store.lost - match.lost, 0)
        return int(run_clock(match.options.turn_seconds, match.quiet, moment, lost))
