"""Moves by people and computers."""

import asyncio
from collections.abc import Callable

from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.deduction.computer import STRATEGIES
from tgbot.games.documents.match import Match
from tgbot.games.events import Moved
from tgbot.games.service import clock
from tgbot.games.service.access import load_match, seat_in
from tgbot.games.service.cancelling import recount
from tgbot.games.service.endings import end
from tgbot.games.service.plans import play_plans
from tgbot.rules.game import Status, check_on_turn, check_still_in, move_of_turn
from tgbot.rules.moves import Ask, Guess, Miss, Move, Resign
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.view import view_of


async def submit_move(
    work: UnitOfWork,
    game_id: str,
    user_id: int,
    move: Ask | Guess | Resign,
    turn: int,
    tell_mover: Callable[[], None] | None = None,
) -> None:
    """The only entry point for a person's move. `turn` is the turn number it was meant for.

    A resignation is valid on any turn. For `tell_mover`, see `make_move`.
    """
    match = await load_match(work, game_id)
    if isinstance(move, Resign):
        seat = check_may_resign(match, user_id)
    else:
        seat = check_may_move(match, user_id, turn)
    if move.player != seat:
        raise Refusal(Reason.NOT_YOUR_TURN)
    if work.now >= match.deadline and not match.traits.has_turn_clock:
        raise Refusal(Reason.DAY_OVER)  # The game's timer can fire a few seconds late.
    await make_move(work, match, move, tell_mover)


def check_may_move(match: Match, user_id: int, turn: int | None) -> int:
    """Return the user's seat if it is their turn, or refuse. A `turn` of None accepts any turn."""
    seat, game = seat_in(match, user_id), match.game
    if turn is not None and (turn < game.turn_number or game.status is not Status.RUNNING):
        match move_of_turn(game, turn):
            case Ask(player) | Guess(player) if player == seat:
                raise Refusal(Reason.ALREADY_MOVED)
            case Miss(player) if player == seat:
                raise Refusal(Reason.TURN_MISSED)
    check_on_turn(game, seat)
    if turn not in (None, game.turn_number):
        raise Refusal(Reason.STALE)
    return seat


def check_may_resign(match: Match, user_id: int) -> int:
    """Return the user's seat if they are still in the game, or refuse."""
    seat = seat_in(match, user_id)
    check_still_in(match.game, seat)
    return seat


async def make_move(
    work: UnitOfWork, match: Match, move: Move, tell_mover: Callable[[], None] | None = None
) -> None:
    """Apply a move and the plans that follow. `tell_mover` shows the mover their result first."""
    turn_number = match.game.turn_number
    clock.note_stops(work, match)
    match.play(move)
    work.store.put(match)
    await work.store.prefetch(keys_for_news(match))
    if tell_mover:
        tell_mover()
    turn_passed = match.game.turn_number != turn_number
    planned = play_plans(match) if turn_passed else ()
    if turn_passed and match.game.status is Status.RUNNING:
        await clock.start_turn(work, match)
    await work.emit(Moved(match, move, turn_passed, bool(tell_mover), planned))
    if match.game.status is Status.RUNNING:
        await recount(work, match, (move, *planned)[-1])
    else:
        await end(work, match)


def keys_for_news(match: Match) -> list[str]:
    """The keys of the profiles that announcing a move will read, for prefetching."""
    readers = [User.key_of(player.id) for player in match.players if player.is_user]
    return [*readers, Group.key_of(match.venue.chat)] if match.venue else readers


async def move_computer(work: UnitOfWork, game_id: str) -> None:
    match = await work.store.get(Match, game_id)
    if match is None or match.game.status is not Status.RUNNING:
        return
    game = match.game
    if level := match.players[game.turn].level:
        move = match.scripted_reply()
        if move is None:
            move = await asyncio.to_thread(STRATEGIES[level], view_of(game, game.turn), work.random)
        await make_move(work, match, move)


async def resign_if_in(work: UnitOfWork, match: Match, user_id: int) -> None:
    seat = match.seat_of(user_id)
    if seat in match.game.remaining and match.game.status is Status.RUNNING:
        assert seat is not None
        await make_move(work, match, Resign(seat))
