"""A turn's clock, which runs only once its player has been notified."""

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.events import ClockRestarted
from tgbot.rules.clock import LONG_CLOCK, MINUTE, REMINDER_SHARE, run_clock
from tgbot.rules.game import Status
from tgbot.store.queues import pending


async def start_turn(work: UnitOfWork, match: Match) -> None:
    if not match.traits.has_turn_clock:
        return
    if match.venue:
        match.quiet = (await work.group(match.venue.chat)).quiet
    else:
        for user in await work.people_in([match.players[match.game.turn]]):
            match.quiet = user.quiet
    match.vote.proposals = 0
    _set_clock(work, match)
    if match.players[match.game.turn].level:
        work.store.wake_computer(match.id)


async def is_untold(work: UnitOfWork, match: Match) -> bool:
    """Whether the message that announces this turn is still queued for a reachable player."""
    notices = pending.turn_notices(match.id, match.game.turn_number)
    return await work.store.waiting(notices) > 0 and await _can_be_told(work, match)


async def restart_clock(work: UnitOfWork, game_id: str, turn: int, card: int) -> None:
    """Give the player their full time from now, as the turn's message has only just been sent."""
    match = await work.store.get(Match, game_id)
    if not (match and match.game.status is Status.RUNNING and match.game.turn_number == turn):
        return
    if await _can_be_told(work, match):
        announced = match.deadline
        _set_clock(work, match)
        work.store.put(match)
        if (moved := match.deadline - announced) >= MINUTE:
            await work.emit(ClockRestarted(match, moved, card))


async def _can_be_told(work: UnitOfWork, match: Match) -> bool:
    return all(user.reachable for user in await work.people_in([match.players[match.game.turn]]))


def _set_clock(work: UnitOfWork, match: Match) -> None:
    seconds = match.options.turn_seconds

    def after(share: float) -> int:
        return round(run_clock(seconds, match.quiet, work.now, share * seconds))

    match.deadline = after(1)
    match.reminder = after(REMINDER_SHARE) if seconds >= LONG_CLOCK else None
    match.lost = work.store.lost
    work.store.schedule(match.id, match.reminder or match.deadline)
