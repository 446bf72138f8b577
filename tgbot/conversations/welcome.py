"""/start, when it follows no deep link."""

from tgbot.conversations.visit import Visit
from tgbot.play import people
from tgbot.screens.pages import ADDED_BY_LINK, group_welcome, private_welcome
from tgbot.screens.taps import Tap


async def show(visit: Visit, _: Tap) -> None:
    if visit.private:
        offer = people.offer_lesson(visit.work, visit.user)
        visit.send(private_welcome(visit.t, visit.work.bot_username, offer_lesson=offer))
    # "Add to group" links send this payload, and being added brings a welcome of its own.
    elif visit.typed != ADDED_BY_LINK:
        visit.send(group_welcome(visit.t))


async def skip_lesson(visit: Visit, _: Tap) -> None:
    visit.show(private_welcome(visit.t, visit.work.bot_username, offer_lesson=False))
