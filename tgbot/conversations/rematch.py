"""The rematch button under a result."""

from tgbot.conversations.lobby import lead_to_private
from tgbot.conversations.visit import Visit
from tgbot.play import lobby_requests
from tgbot.screens.taps import Tap


async def ask_for(visit: Visit, tap: Tap) -> None:
    opened = await lobby_requests.rematch(visit.work, visit, tap.game)
    if not visit.user.reachable:
        lead_to_private(visit, opened)
