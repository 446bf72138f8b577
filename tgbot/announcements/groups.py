"""What a group is told that concerns no game."""

from tgbot.announcements.destinations import group_chat, send
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.screens.pages import group_welcome


async def welcome(work: Work, event: events.GroupWelcomed) -> None:
    group = group_chat(work, event.group, event.thread)
    send(work, group, group_welcome(group.t))
