"""A hint during a game, and the review after it."""

import asyncio

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.deduction.hint import Hint, hint
from tgbot.deduction.review import Review, review
from tgbot.games.service.access import load_match, seat_in
from tgbot.games.service.moves import check_may_move
from tgbot.rules.game import Status
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.view import view_of


async def hint_for(work: UnitOfWork, game_id: str, user_id: int, turn: int | None) -> Hint:
    match = await load_match(work, game_id)
    seat = check_may_move(match, user_id, turn)
    if not match.traits.hints:
        raise Refusal(Reason.RATED_GAME)
    if len(match.moves) not in match.hinted:
        match.hinted.append(len(match.moves))
        work.store.put(match)
    return await asyncio.to_thread(hint, view_of(match.game, seat))


async def review_for(work: UnitOfWork, game_id: str, user_id: int) -> Review:
    match = await load_match(work, game_id)
    seat = seat_in(match, user_id)
    if match.game.status is Status.RUNNING:
        raise Refusal(Reason.STILL_RUNNING)
    return await asyncio.to_thread(review, match.game, seat, match.helped_moves())
