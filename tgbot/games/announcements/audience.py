"""Who is told about a game: its group, and each player in private."""

from dataclasses import dataclass, replace

from tgbot.chat.destinations import Destination, group_chat, private_chat
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.documents.stored_game import StoredGame
from tgbot.rules.game import Status
from tgbot.rules.group_news import GroupNews
from tgbot.rules.turn_clock import TurnClock


@dataclass(frozen=True, slots=True)
class Audience:
    group: Destination | None
    """None if the game has no group, is not shown there, or cannot reach it."""
    players: list[Destination]
    """The private chats of the human players, in seat order."""
    lost_group: Destination | None = None
    """The game's group if it is unreachable, addressed for a retry."""
    news: GroupNews = GroupNews.MOVES
    """The group's news setting. Without a group, the players are told of every move."""

    @property
    def groups(self) -> list[Destination]:
        """The game's group, whether reachable or not, as a list of at most one."""
        return [group for group in (self.group, self.lost_group) if group]

    @property
    def public(self) -> list[Destination]:
        """Where news for everyone goes: the group, else each player."""
        return [self.group] if self.group else self.players

    @property
    def following(self) -> list[Destination]:
        """The destinations in `public` that want a message for every event."""
        return [] if self.group and self.news is not GroupNews.MOVES else self.public

    def seated_at(self, *seats: int) -> list[Destination]:
        return [player for player in self.players if player.seat in seats]


async def audience_of(work: UnitOfWork, match: Match) -> Audience:
    # A player whose profile cannot be read is still told, in the default language.
    users = {user.id: user for user in await work.people_in(match.players)}
    home = await work.group(match.venue.chat) if match.venue else None
    players = []
    for seat, player in enumerate(match.players):
        if player.is_user:
            user = users.get(player.id) or User(id=player.id)
            # The player on turn keeps the quiet hours that set their clock, despite later changes.
            own = TurnClock(match.options.turn_seconds, user.quiet_in(home))
            is_on_turn = seat == match.game.turn and match.game.status is Status.RUNNING
            silent = (match.clock if is_on_turn else own).is_stopped(work.now)
            players.append(private_chat(user, seat, silent=silent))
    group = await group_chat_of(work, match) if match.traits.shown_in_group else None
    if group is None:
        return Audience(None, players)
    news = (await work.group(group.chat)).news
    if match.display.is_lost:
        return Audience(None, players, replace(group, is_group_retry=True), news)
    return Audience(group, players, news=news)


async def group_chat_of(work: UnitOfWork, game: StoredGame) -> Destination | None:
    if game.venue is None:
        return None
    return group_chat(work, await work.group(game.venue.chat), game.venue.thread, game.id)
