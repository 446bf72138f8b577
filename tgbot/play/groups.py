"""What happens to a group across its games: an upgrade, a member leaving, the bot shut out."""

from msgspec.structs import replace

from tgbot.play import boards, lobbies, nudges, rankings, tournaments, welcomes
from tgbot.play.access import has_a_stake
from tgbot.play.events import GroupLost, GroupRetried, LobbyChanged, ResultRefused, Undelivered
from tgbot.play.moves import resign_if_in
from tgbot.play.work import Work
from tgbot.rules.clock import DAY, MINUTE
from tgbot.rules.game import Status
from tgbot.rules.lobby import Closing, Guest
from tgbot.rules.tournament import Ending
from tgbot.store import tallies
from tgbot.store.documents import Group, Match, OpenLobby, Scores, User
from tgbot.store.queues import Letter
from tgbot.store.timers import GROUP, Timer

MAX_UNPOSTED = 5
RETRY_SECONDS = 30 * MINUTE


async def migrate(work: Work, old_id: int, new_id: int) -> None:
    """Move everything to a supergroup's id. Telegram says so up to three times, in any order."""
    old = await work.store.get(Group, old_id) or Group(id=old_id)
    if old.moved_to:
        return
    early = await work.group(new_id)
    has_tournament = await tournaments.open_in(work, old)
    if has_tournament and (second := await tournaments.open_in(work, early)):
        await tournaments.end(work, second, Ending.STOPPED)
    moved = replace(
        old,
        id=new_id,
        moved_from=old_id,
        games=old.games | early.games,
        openers=old.openers | early.openers,
        lobbies=early.lobbies | old.lobbies,
        tournament=old.tournament if has_tournament else early.tournament or old.tournament,
    )
    work.store.put(moved)
    work.store.put(Group(id=old_id, moved_to=new_id))

    if scores := await work.store.get(Scores, old_id):
        await work.store.get(Scores, new_id)
        work.store.delete(scores)
        work.store.put(replace(scores, id=new_id))
    open_lobbies = await work.store.get_readable(OpenLobby, old.games)
    matches = await work.store.get_readable(Match, old.games)
    for game in (*matches, *open_lobbies):
        assert game.venue is not None
        game.venue = replace(game.venue, chat=new_id)
        work.store.put(game)
    for match in matches:
        await boards.bring_down(work, match)
    for opened in open_lobbies:
        await work.emit(LobbyChanged(opened))
    await tournaments.follow_upgrade(work, moved)


async def member_left(work: Work, group: Group, user_id: int, by: int | None) -> None:
    """`by` is themself, or whoever removed them; None for a bot or an anonymous admin.

    Someone who may have been removed by a rival plays on in private, so that it wins nothing.
    """
    if await work.store.get_readable(User, [user_id]):
        work.store.note_departure(group.lane, user_id)
    await tournaments.member_left(work, group, user_id, by)
    await rankings.member_left(work, group, user_id)
    for opened in await work.store.get_readable(OpenLobby, group.games):
        await lobbies.free_kept_seat(work, opened, Guest(user_id))
        if opened.lobby.involves(user_id):
            await lobbies.leave(work, opened, await work.user(user_id))
    for match in await work.store.get_readable(Match, group.games):
        if by == user_id or not (by is None or await has_a_stake(work, match, by)):
            await resign_if_in(work, match, user_id)
    for match in await work.store.get_readable(Match, [*group.games, group.last_game]):
        if match.seat_of(user_id) is not None and user_id not in match.left_group:
            match.left_group.append(user_id)
            work.store.put(match)


async def shut_out(work: Work, group: Group) -> None:
    """The bot was removed or muted."""
    note_access(work, group, shut_out=True)
    for game_id in list(group.games):
        await _close_lobby(work, game_id)
        await _carry_on_in_private(work, game_id, is_up_to_date=True)


async def let_back_in(work: Work, group: Group) -> None:
    note_access(work, group, shut_out=False)
    for match in await work.store.get_readable(Match, group.games):
        _note_adrift(work, match, adrift=False)


async def retry(work: Work, group: Group) -> None:
    """Something happens in the group. No update tells when a lock is lifted, so it is tried."""
    if group.shut_out:
        note_access(work, group, shut_out=False)
        for opened in await work.store.get_readable(OpenLobby, group.games):
            await work.emit(LobbyChanged(opened))
    await _retry_games(work, group)


async def retry_unasked(work: Work, chat: str, _moment: float) -> None:
    await _retry_games(work, await work.group(int(chat)))


async def _retry_games(work: Work, group: Group) -> None:
    retrials = tallies.retrials(group.lane)
    for match in await work.store.get_readable(Match, [*group.unposted, *group.games]):
        if _has_news_for_its_group(work, match) and not await work.store.waiting(retrials):
            await work.emit(GroupRetried(match))


def _has_news_for_its_group(work: Work, match: Match) -> bool:
    if match.game.status is Status.RUNNING:
        return match.adrift and match.moves_when_shut_out != len(match.moves)
    return match.adrift and work.now < match.deadline + DAY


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


async def redirect(work: Work, undelivered: Letter, *, is_update: bool = False) -> None:
    """A group turned a letter away. If it is a game's, the players get it, and all that follows.

    With `is_update`, an earlier state of that message is in the group, and its lobby stays open.
    """
    group = await work.group(undelivered.chat)
    note_access(work, group, shut_out=True)
    if undelivered.is_welcome:
        welcomes.owe(work, group)
    await tournaments.podium_refused(work, undelivered.game)
    if not is_update:
        await _close_lobby(work, undelivered.game)
        nudges.card_refused(work, group, undelivered.card)
    for match in await _carry_on_in_private(work, undelivered.game):
        work.store.set_timer(Timer(GROUP, str(group.id)), work.now + RETRY_SECONDS)
        if match.game.status is not Status.RUNNING and undelivered.moves_told is None:
            if is_update and undelivered.repost and match.id not in group.unposted:
                await work.emit(ResultRefused(match))
            _note_adrift(work, match, adrift=True)
            group.unposted = [*dict.fromkeys([*group.unposted, match.id])][-MAX_UNPOSTED:]
            work.store.put(group)
        is_news = undelivered.brief if undelivered.card else not is_update
        if is_news and not undelivered.is_retrial:
            await work.emit(Undelivered(match, undelivered))


async def _close_lobby(work: Work, game_id: str) -> None:
    for opened in await work.store.get_readable(OpenLobby, [game_id]):
        await lobbies.close(work, opened, Closing.GROUP_LOST)


async def _carry_on_in_private(
    work: Work, game_id: str, *, is_up_to_date: bool = False
) -> list[Match]:
    matches = await work.store.get_readable(Match, [game_id])
    for match in matches:
        if not match.adrift and match.game.status is Status.RUNNING:
            match.moves_when_shut_out = len(match.moves) if is_up_to_date else None
            _note_adrift(work, match, adrift=True)
            await work.emit(GroupLost(match))
    return matches


def _note_adrift(work: Work, match: Match, *, adrift: bool) -> None:
    if match.adrift is not adrift:
        match.adrift = adrift
        work.store.put(match)
