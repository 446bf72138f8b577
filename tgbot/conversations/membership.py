"""Comings and goings that Telegram reports: of the bot, of members, and of a group's own id."""

from telegram import Update
from telegram.ext import ChatMemberHandler, MessageHandler, filters

from tgbot.conversations.members import can_write, is_present
from tgbot.conversations.routing import Handler
from tgbot.conversations.visit import Visit
from tgbot.play import groups, people, welcomes
from tgbot.store.documents import Group


async def bot_status_changed(update: Update, visit: Visit) -> None:
    change, work = update.my_chat_member, visit.work
    assert change is not None
    if visit.group is None:
        if is_present(change.new_chat_member):
            if visit.user.games:
                await people.greet(work, visit.user.id, visit.user.name, in_private=True)
        else:
            await people.lose_touch(work, visit.user.id)
    elif not can_write(change.new_chat_member):
        await groups.shut_out(work, visit.group)
        if not (is_present(change.old_chat_member) and is_present(change.new_chat_member)):
            welcomes.owe(work, visit.group)
    else:
        await _greet(visit, visit.group, has_joined=not is_present(change.old_chat_member))
        await groups.retry(work, visit.group)
        await groups.let_back_in(work, visit.group)


async def _greet(visit: Visit, group: Group, *, has_joined: bool) -> None:
    if has_joined and visit.chat.type == visit.chat.SUPERGROUP and not group.owed_welcome:
        welcomes.added_or_upgraded(visit.work, group.id)
    elif has_joined or (group.owed_welcome and not (group.games or group.last_game)):
        await welcomes.added(visit.work, group, welcomes.Sign.STATUS)


async def members_added(update: Update, visit: Visit) -> None:
    assert update.message is not None
    is_us = any(user.id == visit.bot.id for user in update.message.new_chat_members)
    if is_us and visit.group and not visit.group.moved_from:
        await welcomes.added(visit.work, visit.group, welcomes.Sign.SERVICE_MESSAGE)


async def member_status_changed(update: Update, visit: Visit) -> None:
    assert update.chat_member is not None
    member = update.chat_member.new_chat_member
    if visit.group and not is_present(member):
        await groups.member_left(visit.work, visit.group, member.user.id, _person_in(update, visit))


async def member_left(update: Update, visit: Visit) -> None:
    if visit.group and update.message and update.message.left_chat_member:
        leaver = update.message.left_chat_member.id
        await groups.member_left(visit.work, visit.group, leaver, _person_in(update, visit))


def _person_in(update: Update, visit: Visit) -> int | None:
    sender = update.effective_user
    return None if sender is None or sender.is_bot or visit.anonymous else sender.id


async def upgraded(update: Update, visit: Visit) -> None:
    message = update.message
    assert message is not None
    old_id = message.migrate_from_chat_id or message.chat_id
    await groups.migrate(visit.work, old_id, message.migrate_to_chat_id or message.chat_id)


def handlers() -> list[Handler]:
    return [
        ChatMemberHandler(bot_status_changed, ChatMemberHandler.MY_CHAT_MEMBER),
        ChatMemberHandler(member_status_changed, ChatMemberHandler.CHAT_MEMBER),
        MessageHandler(filters.StatusUpdate.NEW_CHAT_MEMBERS, members_added),
        MessageHandler(filters.StatusUpdate.LEFT_CHAT_MEMBER, member_left),
        MessageHandler(filters.StatusUpdate.MIGRATE, upgraded),
    ]
