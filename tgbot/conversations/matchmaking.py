"""/play, and the bot-wide table."""

from dataclasses import replace

from tgbot.conversations.visit import Visit
from tgbot.play import ladder, matchmaking
from tgbot.screens import matchmaking as screens
from tgbot.screens import scores
from tgbot.screens.payloads import PaceChoice, Switch
from tgbot.screens.taps import Tap


async def show(visit: Visit, _: Tap) -> None:
    pace = await matchmaking.pace_awaited(visit.work, visit.user)
    visit.send(screens.waiting(visit.t, pace) if pace else screens.choice(visit.t))


async def seek(visit: Visit, tap: Tap) -> None:
    pace = PaceChoice.decode(tap.detail).pace
    await matchmaking.seek(visit.work, visit.user, pace)
    if await matchmaking.pace_awaited(visit.work, visit.user):
        visit.replace(replace(screens.waiting(visit.t, pace), must_be_seen=True))
    else:
        visit.replace(screens.found(visit.t))


async def stop(visit: Visit, _: Tap) -> None:
    if not await stop_if_waiting(visit):
        visit.notify("notice.not_seeking")


async def stop_if_waiting(visit: Visit) -> bool:
    """For /cancel and /leave too, which mean the wait before any game or lobby."""
    if was_waiting := visit.private and await matchmaking.stop_seeking(visit.work, visit.user):
        visit.replace(replace(screens.given_up(visit.t, has_lapsed=False), must_be_seen=True))
    return was_waiting


async def show_ladder(visit: Visit, tap: Tap) -> None:
    user = visit.user
    if tap.detail:
        await ladder.set_shown(visit.work, user, shown=Switch.decode(tap.detail).on)
    standings = await ladder.standings(visit.work)
    is_listed = await ladder.is_listed(visit.work, user)
    to_go = None if is_listed else await ladder.opponents_to_go(visit.work, user)
    table = scores.ladder(visit.t, standings, user.standing, to_go, shown=user.on_ladder)
    (visit.replace if tap.detail else visit.send)(table)
