"""/forgetme."""

from tgbot.conversations.confirm_cards import awaiting, check_owner
from tgbot.conversations.visit import Visit
from tgbot.play import people
from tgbot.screens.confirmations import LIVE_NAME, forgetting
from tgbot.screens.screen import screen
from tgbot.screens.taps import Tap


async def offer(visit: Visit, _: Tap) -> None:
    visit.send(awaiting(visit, forgetting(visit.t, visit.user.id)))


async def confirm(visit: Visit, tap: Tap) -> None:
    check_owner(visit, tap)
    await people.forget(visit.work, visit.user)
    visit.replace(screen(visit.t, visit.t("forget.done"), retires=LIVE_NAME, must_be_seen=True))
