"""/forgetme."""

from dataclasses import replace

from tgbot.announcements.destinations import remove_buttons, send
from tgbot.conversations.confirm_cards import awaiting, check_owner
from tgbot.conversations.visit import Visit
from tgbot.play.forgetting import forget
from tgbot.play.matchmaking import pace_awaited
from tgbot.play.tournaments import open_for
from tgbot.screens import matchmaking, votes
from tgbot.screens.confirmations import LIVE_NAME, forgetting
from tgbot.screens.language import DEFAULT_LANGUAGE
from tgbot.screens.screen import screen
from tgbot.screens.taps import Tap


async def offer(visit: Visit, _: Tap) -> None:
    visit.send(awaiting(visit, forgetting(visit.t, visit.user.id)))


async def confirm(visit: Visit, tap: Tap) -> None:
    check_owner(visit, tap)
    # No news of these will come here, to take their buttons off.
    contests = (contest.id for contest in await open_for(visit.work, visit.user))
    for name in (*visit.user.games, *map(votes.live_name, visit.user.games), *contests):
        remove_buttons(visit.work, visit.destination, name)
    t = visit.t
    if await pace_awaited(visit.work, visit.user):
        ended = replace(matchmaking.given_up(t, has_lapsed=False), keyboard=[])
        send(visit.work, visit.destination.in_place_of_retired(), ended)
    await forget(visit.work, visit.user)
    visit.work.store.note_forgetting(visit.user.id)
    visit.replace(screen(t, t("forget.done"), retires=LIVE_NAME, must_be_seen=True))
    visit.user.language, visit.menu_is_outdated = DEFAULT_LANGUAGE, True
