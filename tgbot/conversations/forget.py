"""/forgetme."""

from tgbot.announcements.destinations import remove_buttons
from tgbot.conversations.confirm_cards import awaiting, check_owner
from tgbot.conversations.visit import Visit
from tgbot.play.forgetting import forget
from tgbot.screens import votes
from tgbot.screens.confirmations import LIVE_NAME, forgetting
from tgbot.screens.screen import screen
from tgbot.screens.taps import Tap


async def offer(visit: Visit, _: Tap) -> None:
    visit.send(awaiting(visit, forgetting(visit.t, visit.user.id)))


async def confirm(visit: Visit, tap: Tap) -> None:
    check_owner(visit, tap)
    for game_id in visit.user.games:  # No news of them will come here, to take their buttons off.
        for name in (game_id, votes.live_name(game_id)):
            remove_buttons(visit.work, visit.destination, name)
    await forget(visit.work, visit.user)
    visit.replace(screen(visit.t, visit.t("forget.done"), retires=LIVE_NAME, must_be_seen=True))
