"""Calling a running game off: by an admin, or by everyone who is still in it."""

from tgbot.play.access import Actor, seat_in, visible_match
from tgbot.play.endings import end
from tgbot.play.events import CancellationProposed
from tgbot.play.work import Work
from tgbot.rules.game import cancel, check_still_in
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import Match


def check_may_cancel(match: Match) -> None:
    cancel(match.game)


async def agree_to_cancel(work: Work, actor: Actor, game_id: str) -> Match:
    match = await visible_match(work, actor, game_id)
    if await actor.is_admin():
        await call_off(work, match)
    else:
        await vote_to_cancel(work, match, seat_in(match, actor.user.id))
    return match


async def call_off(work: Work, match: Match) -> None:
    check_may_cancel(match)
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
    undecided = [
        other
        for other in match.game.remaining
        if match.players[other].is_user and match.players[other].id not in match.cancel_votes
    ]
    if not undecided:
        await call_off(work, match)
    elif len(match.cancel_votes) == 1:
        await work.emit(CancellationProposed(match, undecided))
