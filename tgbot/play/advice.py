"""A hint during a game, and the review after it."""

import asyncio

from tgbot.deduction.hint import Cut, hint
from tgbot.deduction.review import Review, review
from tgbot.play.access import seat_in
from tgbot.play.moves import check_may_move
from tgbot.play.work import Work
from tgbot.rules.game import Status
from tgbot.rules.lesson import scripted_moves
from tgbot.rules.modes import Mode
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.view import view_of


async def hint_for(
    work: Work, game_id: str, user_id: int, turn: int | None
) -> tuple[Ask, Cut] | Guess:
    match = await work.match(game_id)
    seat = check_may_move(match, user_id, turn)
    if not match.traits.hints:
        raise Refusal(Reason.RATED_GAME)
    if len(match.moves) not in match.hinted:
        match.hinted.append(len(match.moves))
        work.store.put(match)
    return await asyncio.to_thread(hint, view_of(match.game, seat))


async def review_for(work: Work, game_id: str, user_id: int) -> Review:
    match = await work.match(game_id)
    seat = seat_in(match, user_id)
    if match.game.status is Status.RUNNING:
        raise Refusal(Reason.STILL_RUNNING)
    scripted = scripted_moves(match.game) if match.mode is Mode.LESSON else set()
    return await asyncio.to_thread(review, match.game, seat, scripted)
