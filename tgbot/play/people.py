"""What happens to a user across their games: arriving, renaming, going silent."""

from dataclasses import replace

from tgbot.play import ladder, lobbies, matchmaking, rankings, tournaments
from tgbot.play.access import lobbies_of
from tgbot.play.events import PlayerReturned, PlayerUnreachable
from tgbot.play.ratings import rewrite_rows
from tgbot.play.work import Work
from tgbot.rules.player import Player
from tgbot.store.documents import Match, OpenLobby, User


async def greet(
    work: Work, user_id: int, name: str, *, in_private: bool, username: str | None = None
) -> User:
    """Note a user's present name, and that they can be written to. Strangers are not stored."""
    known = await work.store.get(User, user_id)
    user = known or User(id=user_id, name=name)
    if user.name != name:
        await _rename(work, user, name)
    if username not in (None, user.username):
        user.username = username or ""
        if known:
            work.store.put(user)
    if in_private and not user.reachable:
        user.reachable = True
        work.store.put(user)
        for match in await work.store.get_readable(Match, user.games):
            if (seat := match.seat_of(user.id)) is not None:
                await work.emit(PlayerReturned(match, seat))
    return user


def offer_lesson(work: Work, user: User) -> bool:
    """True the first time only."""
    is_first, user.lesson_offered = not user.lesson_offered, True
    work.store.put(user)
    return is_first


async def lose_touch(work: Work, user_id: int) -> None:
    """The user blocked the bot or deleted their account. Their games are told, once."""
    user = await work.store.get(User, user_id)
    if user is None or not user.reachable:
        return
    user.reachable = False
    work.store.put(user)
    await _leave_lobbies(work, user)
    await matchmaking.stop_seeking(work, user)
    await tournaments.lose_touch(work, user)
    for match in await work.store.get_readable(Match, user.games):
        seat = match.seat_of(user_id)
        if seat is not None and seat not in match.game.out:
            await work.emit(PlayerUnreachable(match, seat))


async def _rename(work: Work, user: User, name: str) -> None:
    user.name = name
    work.store.put(user)
    renamed = Player(user.id, name)
    for match in await work.store.get_readable(Match, user.games):
        _replace_player(work, match, user.id, renamed)
    for opened in await work.store.get_readable(OpenLobby, user.games):
        players = tuple(renamed if p.id == user.id else p for p in opened.lobby.players)
        await lobbies.change(work, opened, replace(opened.lobby, players=players))
    await rewrite_rows(work, user, name)
    await rankings.rename(work, user)
    await tournaments.rename(work, user)
    await ladder.rename(work, user)


def _replace_player(work: Work, match: Match, user_id: int, player: Player) -> None:
    match.players = tuple(player if old.id == user_id else old for old in match.players)
    work.store.put(match)


async def _leave_lobbies(work: Work, user: User) -> None:
    for opened in await lobbies_of(work, user):
        await lobbies.leave(work, opened, user)
