"""What a group is told that concerns no game."""

from msgspec.structs import replace

from tgbot.announcements.destinations import group_chat
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.screens.pages import group_welcome


async def welcome(work: Work, event: events.GroupWelcomed) -> None:
    group = group_chat(work, event.group, event.thread)
    letter = group.letter(group_welcome(group.t))
    work.store.send(group.lane, replace(letter, is_welcome=True))
