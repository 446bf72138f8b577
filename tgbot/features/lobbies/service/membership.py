"""Updates lobbies when a player or a group changes: renames, departures, lost access."""

from dataclasses import replace

from tgbot.chat.events import (
    GroupEvent,
    GroupShutOut,
    MemberLeft,
    PostRefused,
    UserRenamed,
    UserUnreachable,
)
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.lobbies.documents import Rematch
from tgbot.features.lobbies.events import LobbyChanged
from tgbot.features.lobbies.rules import Closing
from tgbot.features.lobbies.service import seats
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.service.access import lobbies_of
from tgbot.rules.lobby import Guest
from tgbot.rules.player import FORGOTTEN, Player
from tgbot.store.search import Wanted


async def rename(work: UnitOfWork, event: UserRenamed) -> None:
    renamed = Player(event.user.id, event.user.name)
    for opened in await work.store.get_readable(StoredLobby, event.user.games):
        players = tuple(renamed if p.id == renamed.id else p for p in opened.lobby.players)
        await seats.change(work, opened, replace(opened.lobby, players=players))


async def became_unreachable(work: UnitOfWork, event: UserUnreachable) -> None:
    for opened in await lobbies_of(work, event.user):
        await seats.leave(work, opened, event.user)


async def member_left(work: UnitOfWork, event: MemberLeft) -> None:
    group, user_id = event.group, event.user_id
    for opened in await work.store.get_readable(StoredLobby, group.games):
        await seats.free_kept_seat(work, opened, Guest(user_id))
        if opened.lobby.involves(user_id):
            await seats.leave(work, opened, await work.user(user_id))
    for match in await work.store.get_readable(Match, [*group.games, group.last_game]):
        left_group = Rematch.of(match).left_group
        if match.seat_of(user_id) is not None and user_id not in left_group:
            left_group.append(user_id)
            work.store.put(match)


async def show_again(work: UnitOfWork, event: GroupEvent) -> None:
    for opened in await work.store.get_readable(StoredLobby, event.group.games):
        await work.emit(LobbyChanged(opened))


async def group_shut_out(work: UnitOfWork, event: GroupShutOut) -> None:
    for opened in await work.store.get_readable(StoredLobby, event.group.games):
        await seats.close(work, opened, Closing.GROUP_LOST)


async def card_refused(work: UnitOfWork, event: PostRefused) -> None:
    """Close a lobby whose card the group refused, unless an earlier version is there."""
    if not event.is_update:
        for opened in await work.store.get_readable(StoredLobby, [event.post.game]):
            await seats.close(work, opened, Closing.GROUP_LOST)


async def forget(work: UnitOfWork, opened: StoredLobby, wanted: Wanted) -> None:
    await seats.free_kept_seat(work, opened, Guest(wanted.id, username=wanted.username))
    if opened.lobby.involves(wanted.id):
        await seats.leave(work, opened, await work.user(wanted.id), unnamed=True)
    elif opened.lobby.creator == wanted.id:
        opened.lobby = replace(opened.lobby, creator=FORGOTTEN.id)
        work.store.put(opened)
