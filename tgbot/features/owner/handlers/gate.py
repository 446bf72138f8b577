"""What happens to every update first: the banned are ignored, and everyone else is counted."""

from tgbot.chat.context import UpdateContext
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.owner.service import bans, usage
from tgbot.ui.taps import Action

OPEN_COMMANDS, OPEN_ACTIONS = ("forgetme", "privacy"), ("forget", "forget!", Action.DISMISS)
"""A ban does not take away a user's right to have their data deleted."""


def keys(work: UnitOfWork, sender_id: int, chat: int) -> set[str]:
    return {bans.key_of(work, each) for each in (sender_id, chat)}


async def admits(context: UpdateContext) -> bool:
    work, message = context.work, context.incoming.message
    if context.group and await bans.ban_of(work, context.group.id):
        return bool(message and (message.migrate_to_chat_id or message.migrate_from_chat_id))
    if await bans.ban_of(work, context.sender_id):
        # Telegram's reports, such as that they removed someone from a group, still count.
        is_a_report = context.group is not None and not context.is_request
        is_open = context.command in OPEN_COMMANDS or (
            context.tap and context.tap.action in OPEN_ACTIONS
        )
        context.user.reachable = False
        return is_a_report or bool(context.private and is_open)
    if context.is_request:
        if await work.store.get(User, context.sender_id):
            usage.note_player(work, context.user)
        if context.group:
            usage.note_group(work, context.group)
    return True
