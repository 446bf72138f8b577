"""/resign and its confirm card."""

from dataclasses import replace

from tgbot.chat.context import UpdateContext
from tgbot.games.announcements import panels
from tgbot.games.announcements.scenes import scene_of
from tgbot.games.documents.match import Match
from tgbot.games.handlers.confirm_cards import answered, awaiting, check_owner, settle
from tgbot.games.handlers.which_game import choose_match, scene_for
from tgbot.games.screens.resignation import resignation
from tgbot.games.service.access import seat_in, visible_match
from tgbot.games.service.moves import check_may_resign, submit_move
from tgbot.games.service.rating import may_leave_freely
from tgbot.rules.moves import Resign
from tgbot.rules.refusal import Reason
from tgbot.ui.screen import CONFIRM_CARD
from tgbot.ui.taps import Tap


async def offer(context: UpdateContext, tap: Tap) -> None:
    def is_in(match: Match) -> bool:
        return match.seat_of(context.user.id) in match.game.remaining

    if match := await choose_match(context, tap, is_in, Reason.NOT_PLAYING):
        seat = check_may_resign(match, context.user.id)
        is_free = await may_leave_freely(context.work, match, seat)
        card = resignation(context.t, scene_for(context, match), seat, is_free=is_free)
        context.send(awaiting(context, card, match.id))
        if not (context.confidential or seat in match.display.resign_cards):
            match.display.resign_cards.append(seat)
            context.work.store.put(match)


async def confirm(context: UpdateContext, tap: Tap) -> None:
    def tell_mover() -> None:
        scene = scene_of(context.work, match, context.destination)
        if own := scene.screens.after_move(context.t, scene):
            answered(context)
            context.replace(replace(own, retires=CONFIRM_CARD))
        else:
            settle(context, match, "notice.resigned")

    check_owner(context, tap)
    match = await visible_match(context.work, context, tap.game)
    move = Resign(seat_in(match, context.user.id))
    await submit_move(context.work, match.id, context.user.id, move, tap.turn, tell_mover)
    if not context.ephemeral:
        await panels.move_made_elsewhere(context.work, match, move.player)
