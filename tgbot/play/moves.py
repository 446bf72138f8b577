"""Moves by people and computers, and calling a game off."""

import asyncio
from collections.abc import Callable

from tgbot.deduction.computer import STRATEGIES
from tgbot.play.announcements import announce_move, audience
from tgbot.play.endings import end
from tgbot.play.post import to_player
from tgbot.play.turns import start_turn
from tgbot.play.work import Work
from tgbot.rules.game import Status, cancel, check_still_in
from tgbot.rules.moves import Ask, Guess, Move, Resign
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.view import view_of
from tgbot.screens.confirmations import cancellation
from tgbot.store.documents import Group, Match, User


async def make_move(
    work: Work, match: Match, move: Move, tell_mover: Callable[[], None] | None = None
) -> None:
    """Apply a move. With `tell_mover`, the caller shows the mover its result, ahead of the news."""
    turn_number = match.game.turn_number
    match.play(move)
    work.store.put(match)
    readers = [User.key_of(player.id) for player in match.players if player.is_user]
    await work.store.prefetch(
        [*readers, Group.key_of(match.venue.chat)] if match.venue else readers
    )
    if tell_mover:
        tell_mover()
    game, mover = match.game, match.players[move.player]
    if mover.is_user and isinstance(move, Ask | Guess):
        match.cancel_votes = []
    if game.status is not Status.RUNNING:
        await end(work, match)
        return
    turn_passed = game.turn_number != turn_number
    if turn_passed:
        await start_turn(work, match)
    # Computers left to themselves play on in silence, and only the end is announced.
    if not (mover.level and all(match.players[seat].level for seat in game.remaining)):
        await announce_move(
            work, match, move, turn_passed=turn_passed, mover_knows=bool(tell_mover)
        )


async def move_computer(work: Work, game_id: str) -> None:
    match = await work.store.get(Match, game_id)
    if match is None or match.game.status is not Status.RUNNING:
        return
    game = match.game
    if level := match.players[game.turn].level:
        move = await asyncio.to_thread(STRATEGIES[level], view_of(game, game.turn), work.random)
        await make_move(work, match, move)


async def resign_if_in(work: Work, match: Match, user_id: int) -> None:
    seat = match.seat_of(user_id)
    if seat in match.game.remaining and match.game.status is Status.RUNNING:
        assert seat is not None
        await make_move(work, match, Resign(seat))


async def call_off(work: Work, match: Match) -> None:
    cancel(match.game)
    match.cancelled = True
    work.store.put(match)
    await end(work, match)


async def vote_to_cancel(work: Work, match: Match, seat: int) -> None:
    """The game is called off once every person still in it has agreed."""
    check_still_in(match.game, seat)
    if match.players[seat].id in match.cancel_votes:
        raise Refusal(Reason.ALREADY_VOTED)
    match.cancel_votes.append(match.players[seat].id)
    work.store.put(match)
    undecided = {
        other: t
        for other, t in (await audience(work, match)).items()
        if other in match.game.remaining and match.players[other].id not in match.cancel_votes
    }
    if not undecided:
        await call_off(work, match)
    elif len(match.cancel_votes) == 1:
        for other, t in undecided.items():
            to_player(
                work, match, other, cancellation(t, work.scene(match, other), match.cancel_votes)
            )
