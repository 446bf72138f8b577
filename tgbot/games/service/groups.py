"""How changes to a group affect its games: an upgrade, a member leaving, the bot losing access."""

from msgspec.structs import replace

from tgbot.chat import welcomes
from tgbot.chat.events import GroupReopened, GroupShutOut, GroupUpgraded, MemberLeft, PostRefused
from tgbot.chat.groups import note_access, note_departure
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.events import (
    GroupLost,
    GroupRetried,
    NewsRefused,
    ResultRefused,
    UnlistedGamesAsked,
)
from tgbot.games.service import boards
from tgbot.games.service.access import has_a_stake
from tgbot.games.service.moves import resign_if_in
from tgbot.rules.clock import DAY, MINUTE
from tgbot.rules.game import Status
from tgbot.store.queues import pending
from tgbot.store.queues.messages import Post
from tgbot.store.timers import Timer

GROUP = "group"
"""The kind of timer that retries a group which has refused a game's message."""


MAX_UNPOSTED = 5

RETRY_SECONDS = 30 * MINUTE


async def migrate(work: UnitOfWork, old_id: int, new_id: int) -> None:
    """Move a group's data to its supergroup id. Telegram reports an upgrade up to three times.

    The reports come in any order.
    """
    old = await work.store.get(Group, old_id) or Group(id=old_id)
    if old.moved_to:
        return
    early = await work.group(new_id)
    moved = replace(
        old,
        id=new_id,
        moved_from=old_id,
        games=old.games | early.games,
        openers=old.openers | early.openers,
        lobbies=early.lobbies | old.lobbies,
    )
    work.store.put(moved)
    work.store.put(Group(id=old_id, moved_to=new_id))
    matches = await work.store.get_readable(Match, old.games)
    for game in (*matches, *await work.store.get_readable(StoredLobby, old.games)):
        assert game.venue is not None
        game.venue = replace(game.venue, chat=new_id)
        work.store.put(game)
    for match in matches:
        await boards.repost(work, match)
    await work.emit(GroupUpgraded(moved, early))


async def member_left(work: UnitOfWork, group: Group, user_id: int, by: int | None) -> None:
    """Resign a departed member's games in the group. For `by`, see `MemberLeft`.

    If a rival may have removed them, they play on in private instead, so that removing an opponent
    wins nothing.
    """
    if await work.store.get_readable(User, [user_id]):
        note_departure(work, group, user_id)
    await work.emit(MemberLeft(group, user_id, by))
    for match in await work.store.get_readable(Match, group.games):
        if by == user_id or not (by is None or await has_a_stake(work, match, by)):
            await resign_if_in(work, match, user_id)


async def shut_out(work: UnitOfWork, group: Group) -> None:
    """Move the group's games to private chats, because the bot was removed or muted."""
    note_access(work, group, shut_out=True)
    for game_id in list(group.games):
        await _carry_on_in_private(work, game_id, is_up_to_date=True)
    await work.emit(GroupShutOut(group))


async def let_back_in(work: UnitOfWork, group: Group) -> None:
    note_access(work, group, shut_out=False)
    for match in await work.store.get_readable(Match, group.games):
        _note_lost(work, match, is_lost=False)


async def retry(work: UnitOfWork, group: Group) -> None:
    """Retry the group after activity there, since no update reports that a lock was lifted."""
    if group.shut_out:
        note_access(work, group, shut_out=False)
        await work.emit(GroupReopened(group))
    await _retry_games(work, group)


async def retry_when_due(work: UnitOfWork, chat: str, _moment: float) -> None:
    await _retry_games(work, await work.group(int(chat)))


async def regain(work: UnitOfWork, game_id: str) -> None:
    """Return a game to its group, now that a retried message has been delivered there."""
    for match in await work.store.get_readable(Match, [game_id]):
        assert match.venue is not None
        _note_lost(work, match, is_lost=False)
        note_access(work, await work.group(match.venue.chat), shut_out=False)


async def redirect(work: UnitOfWork, post: Post, *, is_update: bool) -> None:
    """Handle a message that a group refused. A game's news goes to its players from now on.

    `is_update` means that an earlier version of the message is in the group, so a lobby stays open.
    """
    group = await work.group(post.chat)
    note_access(work, group, shut_out=True)
    if post.is_welcome:
        welcomes.make_due(work, group)
    await work.emit(PostRefused(group, post, is_update))
    for match in await _carry_on_in_private(work, post.game):
        work.store.set_timer(Timer(GROUP, str(group.id)), work.now + RETRY_SECONDS)
        if match.game.status is not Status.RUNNING and post.moves_told is None:
            if is_update and post.repost and match.id not in group.unposted:
                await work.emit(ResultRefused(match))
            _note_lost(work, match, is_lost=True)
            group.unposted = [*dict.fromkeys([*group.unposted, match.id])][-MAX_UNPOSTED:]
            work.store.put(group)
        is_news = post.brief if post.card else not is_update
        if is_news and not post.is_group_retry:
            await work.emit(NewsRefused(match, post))


async def _retry_games(work: UnitOfWork, group: Group) -> None:
    group_retries = pending.group_retries(group.lane)
    for match in await work.store.get_readable(Match, [*group.unposted, *group.games]):
        if _has_news_for_its_group(work, match) and not await work.store.waiting(group_retries):
            await work.emit(GroupRetried(match))


def _has_news_for_its_group(work: UnitOfWork, match: Match) -> bool:
    if match.game.status is Status.RUNNING:
        return match.display.is_lost and match.display.moves_when_shut_out != len(match.moves)
    return match.display.is_lost and work.now < match.deadline + DAY


async def _carry_on_in_private(
    work: UnitOfWork, game_id: str, *, is_up_to_date: bool = False
) -> list[Match]:
    matches = await work.store.get_readable(Match, [game_id])
    for match in matches:
        if not match.display.is_lost and match.game.status is Status.RUNNING:
            match.display.moves_when_shut_out = len(match.moves) if is_up_to_date else None
            _note_lost(work, match, is_lost=True)
            await work.emit(GroupLost(match))
    return matches


def _note_lost(work: UnitOfWork, match: Match, *, is_lost: bool) -> None:
    if match.display.is_lost is not is_lost:
        match.display.is_lost = is_lost
        work.store.put(match)


async def running_games_of(work: UnitOfWork, group: Group) -> list[Match]:
    """All of a group's running games, including those that it does not list."""
    await work.emit(unlisted := UnlistedGamesAsked(group, []))
    matches = [*await work.store.get_readable(Match, group.games), *unlisted.matches]
    return [match for match in matches if match.game.status is Status.RUNNING]
