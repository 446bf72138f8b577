"""/top, and a spectator's prediction."""

from tgbot.chat.access import group_of
from tgbot.chat.context import UpdateContext
from tgbot.chat.profiles import Group
from tgbot.chat.routing import for_the_tapper
from tgbot.features.ratings import screens
from tgbot.features.ratings.buttons import PeriodChoice, Winner
from tgbot.features.ratings.screens import confirmation
from tgbot.features.ratings.service import predictions
from tgbot.features.ratings.service.tables import best_of, ratings_of
from tgbot.games.announcements.scenes import spectator_page
from tgbot.games.handlers.which_game import scene_for
from tgbot.games.service.access import watchable_match
from tgbot.games.service.boards import note_panel
from tgbot.ui.tables import ROWS_SHOWN
from tgbot.ui.taps import Tap


async def top(context: UpdateContext, tap: Tap) -> None:
    if PeriodChoice.decode(tap.detail).all_time is not None or context.group is None:
        await _show_top(context, tap)
    elif context.group.last_game or not context.tap:
        # A link to the private chat has no room for a group's id, so it names one of its games.
        await for_the_tapper(_show_top)(context, tap._replace(game=context.group.last_game))
    else:  # With no game there is no link, but then the table is empty and fits a pop-up.
        context.say(
            screens.top(
                context.own_t, [], (await ratings_of(context.work, context.group)).month
            ).text
        )


async def offer_prediction(context: UpdateContext, tap: Tap) -> None:
    winner = Winner.decode(tap.detail).seat
    match = await predictions.open_to(context.work, context, tap.game, winner)
    context.show(confirmation(context.t, scene_for(context, match), winner))


async def predict(context: UpdateContext, tap: Tap) -> None:
    match = await predictions.predict(
        context.work, context, tap.game, Winner.decode(tap.detail).seat
    )
    if context.ephemeral:
        note_panel(context.work, match, context.user.id)
    context.replace(await spectator_page(context.work, match, context.destination))


async def _show_top(context: UpdateContext, tap: Tap) -> None:
    work, group = context.work, await _group_meant(context, tap)
    scores, all_time = await ratings_of(work, group), PeriodChoice.decode(tap.detail).all_time
    month, tables = None if all_time else scores.month, scores.tables(all_time=bool(all_time))
    players, predictors = await best_of(work, tables, ROWS_SHOWN, screens.PREDICTORS_SHOWN)
    table = screens.top(context.t, players, month, predictors, tap.game if context.private else "")
    (context.send if all_time is None else context.show)(table)


async def _group_meant(context: UpdateContext, tap: Tap) -> Group:
    is_by_link = context.private and tap.game
    if is_by_link and (venue := (await watchable_match(context.work, context, tap.game)).venue):
        return await context.work.group(venue.chat)
    return group_of(context)
