"""/help, /rules and /privacy."""

from tgbot.conversations.visit import Visit
from tgbot.screens import pages
from tgbot.screens.taps import Tap


async def help_page(visit: Visit, _: Tap) -> None:
    visit.send(pages.help_page(visit.t, private=visit.private))


async def rules(visit: Visit, _: Tap) -> None:
    visit.send(pages.rules(visit.t))


async def privacy(visit: Visit, _: Tap) -> None:
    visit.send(pages.privacy(visit.t, private=visit.private))
