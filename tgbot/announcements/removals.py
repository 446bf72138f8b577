"""Letters that take the bot's own messages out of a group."""

from msgspec.structs import replace

from tgbot.announcements.destinations import Destination, group_chat
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.screens.live_board import outdated
from tgbot.store.queues import Removal


def remove(work: Work, group: Destination, removal: Removal) -> None:
    work.store.send(group.lane, replace(group.letter(outdated(group.t)), removes=removal))


async def outdated_message(work: Work, event: events.MessageOutdated) -> None:
    removal = Removal(event.message_id, failures=event.failures)
    remove(work, group_chat(work, event.group, None), removal)
