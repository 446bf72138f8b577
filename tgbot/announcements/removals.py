"""Letters that take the bot's own messages out of a group."""

from tgbot.announcements.destinations import Destination, group_chat
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.screens.live_board import outdated
from tgbot.store.queues import Letter, Removal


def remove(work: Work, group: Destination, removal: Removal) -> None:
    work.store.send(group.lane, Letter(group.chat, outdated(group.t).text, removes=removal))


async def outdated_message(work: Work, event: events.MessageOutdated) -> None:
    removal = Removal(event.message_id, failures=event.failures)
    remove(work, group_chat(work, event.group, None), removal)
