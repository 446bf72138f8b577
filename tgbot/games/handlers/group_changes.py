"""Handlers for Telegram's reports: the bot or a member joining or leaving, and a group upgrade."""

from telegram import Update
from telegram.ext import ChatMemberHandler, MessageHandler, filters

from tgbot.chat import users, welcomes
from tgbot.chat.context import UpdateContext
from tgbot.chat.members import can_write, is_present
from tgbot.chat.profiles import Group
from tgbot.chat.routing import Handler
from tgbot.games.service import groups


async def bot_status_changed(update: Update, context: UpdateContext) -> None:
    change, work = update.my_chat_member, context.work
    assert change is not None
    if context.group is None:
        if is_present(change.new_chat_member):
            if context.user.games:
                await users.update_profile(
                    work, context.user.id, context.user.name, in_private=True
                )
        else:
            await users.mark_unreachable(work, context.user.id)
    elif not can_write(change.new_chat_member):
        await groups.shut_out(work, context.group)
        if not (is_present(change.old_chat_member) and is_present(change.new_chat_member)):
            welcomes.make_due(work, context.group)
    else:
        await _greet(context, context.group, has_joined=not is_present(change.old_chat_member))
        await groups.retry(work, context.group)
        await groups.let_back_in(work, context.group)


async def _greet(context: UpdateContext, group: Group, *, has_joined: bool) -> None:
    if has_joined and context.chat.type == context.chat.SUPERGROUP and not group.owed_welcome:
        welcomes.added_or_upgraded(context.work, group.id)
    elif has_joined or (group.owed_welcome and not (group.games or group.last_game)):
        await welcomes.added(context.work, group, welcomes.JoinSignal.STATUS)


async def members_added(update: Update, context: UpdateContext) -> None:
    assert update.message is not None
    is_us = any(user.id == context.bot.id for user in update.message.new_chat_members)
    if is_us and context.group and not context.group.moved_from:
        await welcomes.added(context.work, context.group, welcomes.JoinSignal.SERVICE_MESSAGE)


async def member_status_changed(update: Update, context: UpdateContext) -> None:
    assert update.chat_member is not None
    member = update.chat_member.new_chat_member
    if context.group and not is_present(member):
        await groups.member_left(
            context.work, context.group, member.user.id, _person_in(update, context)
        )


async def member_left(update: Update, context: UpdateContext) -> None:
    if context.group and update.message and update.message.left_chat_member:
        leaver = update.message.left_chat_member.id
        await groups.member_left(context.work, context.group, leaver, _person_in(update, context))


def _person_in(update: Update, context: UpdateContext) -> int | None:
    sender = update.effective_user
    return None if sender is None or sender.is_bot or context.anonymous else sender.id


async def upgraded(update: Update, context: UpdateContext) -> None:
    message = update.message
    assert message is not None
    old_id = message.migrate_from_chat_id or message.chat_id
    await groups.migrate(context.work, old_id, message.migrate_to_chat_id or message.chat_id)


def handlers() -> list[Handler]:
    return [
        ChatMemberHandler(bot_status_changed, ChatMemberHandler.MY_CHAT_MEMBER),
        ChatMemberHandler(member_status_changed, ChatMemberHandler.CHAT_MEMBER),
        MessageHandler(filters.StatusUpdate.NEW_CHAT_MEMBERS, members_added),
        MessageHandler(filters.StatusUpdate.LEFT_CHAT_MEMBER, member_left),
        MessageHandler(filters.StatusUpdate.MIGRATE, upgraded),
    ]
