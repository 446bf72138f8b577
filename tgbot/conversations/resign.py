"""/resign."""

from dataclasses import replace

from tgbot.announcements import panels
from tgbot.conversations.confirm_cards import answered, awaiting, check_owner, settle
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import choose_match, scene_for
from tgbot.play.access import seat_in, visible_match
from tgbot.play.moves import check_may_resign, submit_move
from tgbot.play.rated_games import may_leave_freely
from tgbot.rules.moves import Resign
from tgbot.rules.refusal import Reason
from tgbot.screens.confirmations import LIVE_NAME, resignation
from tgbot.screens.daily import after_move
from tgbot.screens.taps import Tap
from tgbot.store.documents import Match


async def offer(visit: Visit, tap: Tap) -> None:
    def is_in(match: Match) -> bool:
        return match.seat_of(visit.user.id) in match.game.remaining

    if match := await choose_match(visit, tap, is_in, Reason.NOT_PLAYING):
        seat = check_may_resign(match, visit.user.id)
        is_free = await may_leave_freely(visit.work, match, seat)
        card = resignation(visit.t, scene_for(visit, match), seat, is_free=is_free)
        visit.send(awaiting(visit, card, match.id))
        if not (visit.confidential or seat in match.resign_cards):
            match.resign_cards.append(seat)
            visit.work.store.put(match)


async def confirm(visit: Visit, tap: Tap) -> None:
    def tell_mover() -> None:
        if match.day:
            answered(visit)
            visit.replace(replace(after_move(visit.t, scene_for(visit, match)), retires=LIVE_NAME))
        else:
            settle(visit, match, "notice.resigned")

    check_owner(visit, tap)
    match = await visible_match(visit.work, visit, tap.game)
    move = Resign(seat_in(match, visit.user.id))
    await submit_move(visit.work, match.id, visit.user.id, move, tap.turn, tell_mover)
    if not visit.ephemeral:
        await panels.move_made_elsewhere(visit.work, match, move.player)
