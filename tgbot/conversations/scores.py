"""/stats and /top."""

from tgbot.conversations import guests, matchmaking
from tgbot.conversations.routing import for_the_tapper
from tgbot.conversations.visit import Visit
from tgbot.play import daily, rivalries
from tgbot.play.access import group_of, watchable_match
from tgbot.play.ratings import scores_of
from tgbot.screens import scores
from tgbot.screens.payloads import PeriodChoice
from tgbot.screens.taps import Tap
from tgbot.store.documents import Group


async def stats(visit: Visit, _: Tap) -> None:
    work, user = visit.work, visit.user
    group = None if visit.confidential else visit.group
    duels = await rivalries.records_of(work, user, group, guests.named_in(visit))
    visit.send(
        scores.stats(visit.t, user.name, user.stats, duels, await daily.streak_of(work, user))
    )


async def top(visit: Visit, tap: Tap) -> None:
    if visit.private and not (tap.game or tap.detail):
        await matchmaking.show_ladder(visit, tap)
    elif PeriodChoice.decode(tap.detail).all_time is not None or visit.group is None:
        await _show_top(visit, tap)
    elif visit.group.last_game or not visit.tap:
        # A link to the private chat has no room for a group's id, so it names one of its games.
        await for_the_tapper(_show_top)(visit, tap._replace(game=visit.group.last_game))
    else:  # With no game there is no link, but then the table is empty and fits a pop-up.
        visit.say(
            scores.top(visit.own_t, [], (await scores_of(visit.work, visit.group)).month).text
        )


async def _show_top(visit: Visit, tap: Tap) -> None:
    tables = await scores_of(visit.work, await _group_meant(visit, tap))
    all_time, game_id = PeriodChoice.decode(tap.detail).all_time, tap.game if visit.private else ""
    if all_time:
        rows, month, predictors = tables.all_time, None, tables.predictors
    else:
        rows, month, predictors = tables.this_month, tables.month, tables.predictors_this_month
    table = scores.top(visit.t, rows.values(), month, predictors.values(), game_id)
    (visit.send if all_time is None else visit.show)(table)


async def _group_meant(visit: Visit, tap: Tap) -> Group:
    is_by_link = visit.private and tap.game
    if is_by_link and (venue := (await watchable_match(visit.work, visit, tap.game)).venue):
        return await visit.work.group(venue.chat)
    return group_of(visit)
