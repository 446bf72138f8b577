"""Cancelling a running game: by an admin with no stake in it, or by everyone still playing."""

from collections.abc import Iterable

from tgbot.chat.access import Actor, administers, person
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.events import CancellationProposed, VoteEnded, VotesChanged
from tgbot.games.service.access import has_a_stake, running_here, seat_in, visible_match
from tgbot.games.service.endings import VOTE, end
from tgbot.rules.game import Status, cancel, check_still_in
from tgbot.rules.moves import Ask, Guess, Move
from tgbot.rules.player import MAX_OFFERS, Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.votes import VoteEnd, vote_seconds
from tgbot.store.timers import Timer


def check_may_cancel(match: Match) -> None:
    cancel(match.game)


async def cancellable_here(work: UnitOfWork, actor: Actor) -> list[Match]:
    """The games that the actor is still in; in a group, also those they may cancel as an admin."""
    running = [match for match in await running_here(work, actor) if match.traits.can_be_cancelled]
    return [
        match
        for match in running
        if match.seat_of(actor.user.id) in match.game.remaining
        or (actor.group and await _may_judge(work, actor, match))
    ]


async def offer(work: UnitOfWork, actor: Actor, game_id: str) -> Match:
    """Check that the actor may be shown the vote's card, and open the vote. Casts no vote."""
    match = await _with_a_say(work, actor, game_id)
    # A vote stored in format 1 has voters but no timer yet.
    if not (match.vote.voters and match.vote.is_offered):
        _keep_open(work, match)
    return match


async def agree_to_cancel(work: UnitOfWork, actor: Actor, game_id: str) -> Match:
    match = await _cancellable(work, actor, game_id)
    if await _may_judge(work, actor, match):
        user = person(actor)
        await cancel_game(work, match, [Player(user.id, user.name)])
    else:
        await vote_to_cancel(work, match, seat_in(match, actor.user.id))
    return match


async def refuse_to_cancel(work: UnitOfWork, actor: Actor, game_id: str) -> Match:
    """End the vote. One refusal is enough, even from someone who had agreed."""
    match = await _with_a_say(work, actor, game_id)
    await _end_vote(work, match, VoteEnd.REFUSED, refuser=actor.user.id)
    return match


async def cancel_game(work: UnitOfWork, match: Match, by: Iterable[Player] = ()) -> None:
    check_may_cancel(match)
    match.cancelled, match.cancelled_by = True, tuple(by)
    work.store.put(match)
    await end(work, match)


async def vote_to_cancel(work: UnitOfWork, match: Match, seat: int) -> None:
    """Record a vote. The game is cancelled once every person still in it has agreed."""
    check_still_in(match.game, seat)
    if match.players[seat].id in match.vote.voters:
        raise Refusal(Reason.ALREADY_VOTED)
    if not match.vote.voters:
        if match.vote.proposals >= MAX_OFFERS:
            raise Refusal(Reason.TOO_MANY_VOTES, limit=MAX_OFFERS)
        match.vote.proposals += 1
    match.vote.voters.append(match.players[seat].id)
    await _count(work, match)
    if len(match.vote.voters) == 1 and not match.cancelled:
        _keep_open(work, match)
        await work.emit(CancellationProposed(match, _undecided(match)))


async def recount(work: UnitOfWork, match: Match, move: Move) -> None:
    """Update the vote after a move in a running game. A person's question or guess ends it."""
    if not match.vote.voters:
        return
    still_in = [match.players[seat].id for seat in match.game.remaining]
    votes = [voter for voter in match.vote.voters if voter in still_in]
    if match.players[move.player].is_user and isinstance(move, Ask | Guess):
        await _end_vote(work, match, VoteEnd.PLAYED_ON)
    elif not votes:
        await _end_vote(work, match, VoteEnd.VOTERS_LEFT)
    elif move.player in match.game.out:
        match.vote.voters = votes
        await _count(work, match)


async def expire_vote(work: UnitOfWork, game_id: str, _moment: float) -> None:
    match = await work.store.get(Match, game_id)
    if match and match.game.status is Status.RUNNING:
        await _end_vote(work, match, VoteEnd.EXPIRED)


async def _cancellable(work: UnitOfWork, actor: Actor, game_id: str) -> Match:
    match = await visible_match(work, actor, game_id)
    if not match.traits.can_be_cancelled:
        raise Refusal(Reason.NOT_CANCELLABLE)
    return match


async def _with_a_say(work: UnitOfWork, actor: Actor, game_id: str) -> Match:
    match = await _cancellable(work, actor, game_id)
    check_may_cancel(match)
    is_in = match.seat_of(actor.user.id) in match.game.remaining
    if not (is_in or await _may_judge(work, actor, match)):
        check_still_in(match.game, seat_in(match, person(actor).id))
    return match


async def _may_judge(work: UnitOfWork, actor: Actor, match: Match) -> bool:
    """Whether the actor may cancel alone: an admin of the game's group with no stake in it."""
    if match.venue is None or await has_a_stake(work, match, actor.user.id):
        return False
    return await administers(actor, match.venue.chat)


def _undecided(match: Match) -> list[int]:
    return [
        seat
        for seat in match.game.remaining
        if match.players[seat].is_user and match.players[seat].id not in match.vote.voters
    ]


async def _count(work: UnitOfWork, match: Match) -> None:
    work.store.put(match)
    if _undecided(match):
        await work.emit(VotesChanged(match))
    else:
        await cancel_game(work, match, (p for p in match.players if p.id in match.vote.voters))


def _keep_open(work: UnitOfWork, match: Match) -> None:
    match.vote.is_offered = True
    work.store.put(match)
    work.store.set_timer(Timer(VOTE, match.id), work.now + vote_seconds(match.options.turn_seconds))


async def _end_vote(
    work: UnitOfWork, match: Match, why: VoteEnd, refuser: int | None = None
) -> None:
    voters, match.vote.voters, match.vote.is_offered = match.vote.voters, [], False
    work.store.put(match)
    work.store.clear_timer(Timer(VOTE, match.id))
    await work.emit(VoteEnded(match, why, [voter for voter in voters if voter != refuser]))
