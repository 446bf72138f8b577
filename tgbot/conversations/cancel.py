"""/cancel: closing the lobby at hand, or else calling a game off."""

from tgbot.conversations.confirm_cards import settle
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import choose_match, scene_for
from tgbot.play import cancelling, lobby_requests
from tgbot.rules.game import Status
from tgbot.screens.confirmations import cancellation
from tgbot.screens.taps import Tap


async def offer(visit: Visit, tap: Tap) -> None:
    if not tap.game and (opened := await lobby_requests.open_here(visit.work, visit)):
        await lobby_requests.close(visit.work, visit, opened.id)
    elif match := await choose_match(visit, tap):
        cancelling.check_may_cancel(match)
        visit.send(cancellation(visit.t, scene_for(visit, match), match.cancel_votes))


async def confirm(visit: Visit, tap: Tap) -> None:
    match = await cancelling.agree_to_cancel(visit.work, visit, tap.game)
    if match.game.status is Status.RUNNING:
        visit.replace(cancellation(visit.t, scene_for(visit, match), match.cancel_votes))
    else:
        settle(visit, match, "end.cancelled")
