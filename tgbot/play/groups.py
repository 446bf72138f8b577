"""What happens to a group across its games: an upgrade, a member leaving, the bot shut out."""

from msgspec.structs import replace

from tgbot.play import lobbies
from tgbot.play.events import GroupLost, GroupRetried, LobbyChanged, Undelivered
from tgbot.play.moves import resign_if_in
from tgbot.play.work import Work
from tgbot.rules.clock import DAY
from tgbot.rules.game import Status
from tgbot.rules.lobby import Closing
from tgbot.store import tallies
from tgbot.store.documents import Group, Match, OpenLobby, Scores
from tgbot.store.queues import Letter


async def migrate(work: Work, old_id: int, new_id: int) -> None:
    """Move everything to a supergroup's id. Telegram says so up to three times, in any order."""
    old = await work.store.get(Group, old_id) or Group(id=old_id)
    if old.moved_to:
        return
    early = await work.group(new_id)
    moved = replace(
        old,
        id=new_id,
        moved_from=old_id,
        games=old.games | early.games,
        lobbies=early.lobbies | old.lobbies,
    )
    work.store.put(moved)
    work.store.put(Group(id=old_id, moved_to=new_id))

    if scores := await work.store.get(Scores, old_id):
        await work.store.get(Scores, new_id)
        work.store.delete(scores)
        work.store.put(replace(scores, id=new_id))
    open_lobbies = await work.store.get_readable(OpenLobby, old.games)
    for game in (*await work.store.get_readable(Match, old.games), *open_lobbies):
        assert game.venue is not None
        game.venue = replace(game.venue, chat=new_id)
        work.store.put(game)
    for opened in open_lobbies:
        await work.emit(LobbyChanged(opened))


async def member_left(work: Work, group: Group, user_id: int) -> None:
    for opened in await work.store.get_readable(OpenLobby, group.games):
        if opened.lobby.involves(user_id):
            await lobbies.leave(work, opened, await work.user(user_id))
    for match in await work.store.get_readable(Match, group.games):
        await resign_if_in(work, match, user_id)
    for match in await work.store.get_readable(Match, [*group.games, group.last_game]):
        if match.seat_of(user_id) is not None and user_id not in match.left_group:
            match.left_group.append(user_id)
            work.store.put(match)


async def shut_out(work: Work, group: Group) -> None:
    """The bot was removed or muted."""
    note_access(work, group, shut_out=True)
    for game_id in list(group.games):
        await _carry_on_in_private(work, game_id)


async def let_back_in(work: Work, group: Group) -> None:
    note_access(work, group, shut_out=False)
    for match in await work.store.get_readable(Match, group.games):
        _note_adrift(work, match, adrift=False)


async def retry(work: Work, group: Group) -> None:
    """Someone acts in the group. No update tells when a lock is lifted, so its games try again."""
    for match in await work.store.get_readable(Match, [*group.games, group.last_game]):
        is_current = match.game.status is Status.RUNNING or work.now < match.deadline + DAY
        if (
            match.adrift
            and is_current
            and not await work.store.waiting(tallies.retrials(group.lane))
        ):
            await work.emit(GroupRetried(match))


async def regain(work: Work, game_id: str) -> None:
    """A retrial of this game got through to its group."""
    for match in await work.store.get_readable(Match, [game_id]):
        assert match.venue is not None
        _note_adrift(work, match, adrift=False)
        note_access(work, await work.group(match.venue.chat), shut_out=False)


def note_access(work: Work, group: Group, *, shut_out: bool) -> None:
    if group.shut_out is not shut_out:
        group.shut_out = shut_out
        work.store.put(group)


async def redirect(work: Work, undelivered: Letter) -> None:
    """A game's letter was turned away by its group: the players get it, and all that follows."""
    for match in await _carry_on_in_private(work, undelivered.game):
        if not undelivered.is_retrial:  # They had that one anyway.
            await work.emit(Undelivered(match, undelivered))


async def _carry_on_in_private(work: Work, game_id: str) -> list[Match]:
    for opened in await work.store.get_readable(OpenLobby, [game_id]):
        assert opened.venue is not None
        note_access(work, await work.group(opened.venue.chat), shut_out=True)
        await lobbies.close(work, opened, Closing.GROUP_LOST)
    matches = await work.store.get_readable(Match, [game_id])
    for match in matches:
        is_news = not match.adrift and match.game.status is Status.RUNNING
        _note_adrift(work, match, adrift=True)
        if is_news:
            await work.emit(GroupLost(match))
    return matches


def _note_adrift(work: Work, match: Match, *, adrift: bool) -> None:
    if match.adrift is not adrift:
        match.adrift = adrift
        work.store.put(match)
