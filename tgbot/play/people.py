"""What happens to a user across their games: arriving, renaming, going silent, being forgotten."""

from dataclasses import replace

from tgbot.play import lobbies
from tgbot.play.announcements import audience, reachable_group
from tgbot.play.moves import resign_if_in
from tgbot.play.post import to_player, to_venue
from tgbot.play.ratings import rewrite_rows
from tgbot.play.work import Work
from tgbot.rules.player import FORGOTTEN, Player
from tgbot.screens import news, turn
from tgbot.screens.language import language
from tgbot.screens.scene import Scene
from tgbot.store.documents import Match, OpenLobby, User


async def greet(work: Work, user_id: int, name: str, *, in_private: bool) -> User:
    """Note a user's present name, and that they can be written to. Strangers are not stored."""
    known = await work.store.get(User, user_id)
    user = known or User(id=user_id, name=name)
    if user.name != name:
        await _rename(work, user, name)
    if in_private and not user.reachable:
        user.reachable = True
        work.store.put(user)
        await _resend_codes(work, user)
    return user


async def games_of(work: Work, user: User) -> list[Scene]:
    """The user's running games: those waiting on them first, the most urgent at the top."""
    matches = await work.store.get_readable(Match, user.games)
    scenes = [work.scene(match, match.seat_of(user.id)) for match in matches]
    running = (scene for scene in scenes if scene.view.is_running)
    return sorted(running, key=lambda scene: (not scene.view.is_my_turn, scene.deadline))


async def lose_touch(work: Work, user_id: int) -> None:
    """The user blocked the bot or deleted their account. Their games are told, once."""
    user = await work.store.get(User, user_id)
    if user is None or not user.reachable:
        return
    user.reachable = False
    work.store.put(user)
    await _leave_lobbies(work, user)
    for match in await work.store.get_readable(Match, user.games):
        seat = match.seat_of(user_id)
        if seat is None or seat in match.game.out:
            continue
        if group := await reachable_group(work, match):
            to_venue(
                work,
                group,
                match,
                news.unreachable(language(group.language), work.scene(match), seat),
            )
            continue
        for other, t in (await audience(work, match)).items():
            if other != seat:
                to_player(work, match, other, news.unreachable(t, work.scene(match, other), seat))


async def forget(work: Work, user: User) -> None:
    await _leave_lobbies(work, user)
    running = await work.store.get_readable(Match, user.games)
    for match in running:
        await resign_if_in(work, match, user.id)
    ended = await work.store.get_readable(Match, await work.store.take_played(user.id))
    rematches = await work.store.get_readable(
        OpenLobby, [match.rematch for match in ended if match.rematch]
    )
    for opened in rematches:
        expected = tuple(player for player in opened.lobby.expected if player.id != user.id)
        await lobbies.change(work, opened, replace(opened.lobby, expected=expected))
    for match in running + ended:
        _replace_player(work, match, user.id, FORGOTTEN)
        match.cancel_votes = [voter for voter in match.cancel_votes if voter != user.id]
    await rewrite_rows(work, user, None)
    work.store.delete(user)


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


def _replace_player(work: Work, match: Match, user_id: int, player: Player) -> None:
    match.players = tuple(player if old.id == user_id else old for old in match.players)
    work.store.put(match)


async def _leave_lobbies(work: Work, user: User) -> None:
    for opened in await work.store.get_readable(OpenLobby, user.games):
        await lobbies.leave(work, opened, user)


async def _resend_codes(work: Work, user: User) -> None:
    t = language(user.language)
    for match in await work.store.get_readable(Match, user.games):
        seat = match.seat_of(user.id)
        if seat is not None:
            scene = work.scene(match, seat)
            to_player(work, match, seat, turn.hand(t, scene))
            if scene.view.is_my_turn:
                to_player(work, match, seat, turn.turn_card(t, scene))
