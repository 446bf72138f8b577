"""Banning a user or a group, and lifting a ban."""

from tgbot.chat import users
from tgbot.chat.events import GroupBanned, GroupUpgraded, UserBanned
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.owner.documents import Ban
from tgbot.features.owner.events import Banned
from tgbot.features.owner.rules import OwnerReason
from tgbot.games.events import Inviting
from tgbot.games.service import groups
from tgbot.games.service.cancelling import cancel_game
from tgbot.games.service.moves import resign_if_in
from tgbot.games.service.players import seats_of
from tgbot.rules.refusal import Refusal


def key_of(work: UnitOfWork, chat: int) -> str:
    return Ban.key_of(work.store.alias_of(chat))


async def ban_of(work: UnitOfWork, chat: int) -> Ban | None:
    return await work.store.get(Ban, work.store.alias_of(chat))


async def ban(work: UnitOfWork, chat: int) -> None:
    """A user's id is positive, and a group's negative."""
    if chat in work.owner_ids:
        raise Refusal(OwnerReason.IS_AN_OWNER)
    profile = await work.store.get(User, chat) if chat > 0 else await work.group(chat)
    chat = profile.id if profile else chat
    if await ban_of(work, chat):
        raise Refusal(OwnerReason.ALREADY_BANNED)
    work.store.put(Ban(id=work.store.alias_of(chat)))
    if isinstance(profile, Group):
        await _end_games_in(work, profile)
    elif profile:
        await _end_games_of(work, profile)


async def unban(work: UnitOfWork, chat: int) -> None:
    found = await ban_of(work, chat if chat > 0 else (await work.group(chat)).id)
    if found is None:
        raise Refusal(OwnerReason.NOT_BANNED)
    work.store.delete(found)


async def leave_out(work: UnitOfWork, inviting: Inviting) -> None:
    await work.store.prefetch(key_of(work, each) for each in inviting.user_ids)
    banned = [each for each in inviting.user_ids if await ban_of(work, each)]
    inviting.user_ids.difference_update(banned)


async def follow_upgrade(work: UnitOfWork, event: GroupUpgraded) -> None:
    if found := await ban_of(work, event.group.lane):
        work.store.delete(found)
        work.store.put(
            await ban_of(work, event.group.id) or Ban(id=work.store.alias_of(event.group.id))
        )


async def _end_games_of(work: UnitOfWork, user: User) -> None:
    """The user resigns, so their opponents lose nothing."""
    for match, _ in await seats_of(work, user):
        await resign_if_in(work, match, user.id)
    await work.emit(UserBanned(user))
    await work.emit(Banned(user))
    await users.mark_unreachable(work, user.id)


async def _end_games_in(work: UnitOfWork, group: Group) -> None:
    """The games are cancelled, so nobody still in one loses it."""
    await work.emit(GroupBanned(group))
    for match in await groups.running_games_of(work, group):
        await cancel_game(work, match)
    await groups.shut_out(work, group)
    await work.emit(Banned(group))
