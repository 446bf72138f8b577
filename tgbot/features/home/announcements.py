"""The welcome that a group gets when the bot is added."""

from msgspec.structs import replace

from tgbot.chat.destinations import group_chat
from tgbot.chat.events import GroupWelcomed
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.home.screens import group_welcome


async def welcome(work: UnitOfWork, event: GroupWelcomed) -> None:
    group = group_chat(work, event.group, event.thread).as_card("welcome", repost=True)
    message = group.post(group_welcome(group.t))
    work.store.send(group.lane, replace(message, is_welcome=True))
