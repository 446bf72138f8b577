"""Setting a turn's clock: at its start, and after a late notice, a gift of time or a pause."""

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.events import ClockRestarted, DeadlineMoved, TimeGiven
from tgbot.games.service.access import seat_in
from tgbot.rules.clock import DAY, MINUTE
from tgbot.rules.game import Status, check_still_in
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.turn_clock import LAST_STRETCH
from tgbot.store.queues import pending


async def start_turn(work: UnitOfWork, match: Match) -> None:
    if not match.traits.has_turn_clock:
        return
    match.vote.proposals, match.timing.was_extended = 0, False
    await _follow_profiles(work, match)
    _set_clock(work, match, match.options.turn_seconds)
    if match.players[match.game.turn].level:
        work.store.wake_computer(match.id)


def note_stops(work: UnitOfWork, match: Match) -> None:
    """Record when the clock has stood still so far in this turn, for `TurnClock.limited`."""
    if work.store.pause:
        return
    timing, seat = match.timing, match.game.turn
    stops = [
        *timing.stops.pop(seat, ()),
        *match.clock.stops(timing.runs_since or work.now, work.now),
    ]
    if recent := [(int(start), int(end)) for start, end in stops if end > work.now - DAY]:
        timing.stops[seat] = recent
    timing.runs_since = max(timing.runs_since, int(work.now))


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
        _set_clock(work, match, max(match.options.turn_seconds, _take_time_left(work, match)))
        if (moved := match.deadline - announced) >= MINUTE:
            await work.emit(ClockRestarted(match, moved, card))


async def extend(work: UnitOfWork, match: Match, user_id: int, turn: int) -> None:
    """Give the player on turn one more turn's length, as a gift from an opponent."""
    seat = check_may_extend(match, user_id, turn)
    match.timing.was_extended = True
    _set_clock(work, match, _take_time_left(work, match) + match.options.turn_seconds)
    await work.emit(TimeGiven(match, seat))


def check_may_extend(match: Match, user_id: int, turn: int) -> int:
    """Return the user's seat if they may give time in that turn, or refuse."""
    seat, game = seat_in(match, user_id), match.game
    check_still_in(game, seat)
    has_a_clock = match.traits.misses_turns and match.players[game.turn].is_user
    if turn != game.turn_number or seat == game.turn or not has_a_clock:
        raise Refusal(Reason.NOTHING_TO_EXTEND)
    if match.timing.was_extended:
        raise Refusal(Reason.ALREADY_EXTENDED)
    return seat


async def follow_new_hours(work: UnitOfWork, match: Match) -> None:
    """Let this turn's clock stop in its player's new quiet hours, with no earlier a deadline."""
    left = _take_time_left(work, match)
    await _follow_profiles(work, match)
    _set_clock(work, match, max(left, _time_left(work, match)))
    await work.emit(DeadlineMoved(match))


def pause(work: UnitOfWork, match: Match, until: int) -> float:
    """Stop the clock until that moment, or with 0 let it go on. Returns the seconds it gained.

    It keeps what it had left, and at least `LAST_STRETCH` of a turn.
    """
    had = _take_time_left(work, match)
    left = max(had, LAST_STRETCH * match.options.turn_seconds)
    match.timing.paused_until = until
    _set_clock(work, match, left)
    return left - had


async def _can_be_told(work: UnitOfWork, match: Match) -> bool:
    return all(user.reachable for user in await work.people_in([match.players[match.game.turn]]))


async def _follow_profiles(work: UnitOfWork, match: Match) -> None:
    """Take the quiet hours from the player on turn, and any pause from the group."""
    timing, group = match.timing, await work.group(match.venue.chat) if match.venue else None
    if group:
        match.quiet = group.quiet
        timing.paused_until = group.paused_until if group.paused_until > work.now else 0
    for user in await work.people_in([match.players[match.game.turn]]):
        match.quiet = user.quiet_in(group)
    timing.group_zone = group.quiet.zone if group and group.quiet.zone != match.quiet.zone else ""


def _take_time_left(work: UnitOfWork, match: Match) -> float:
    """The seconds on the clock, for a caller that is about to set it anew."""
    note_stops(work, match)
    return _time_left(work, match)


def _time_left(work: UnitOfWork, match: Match) -> float:
    if match.timing.paused_until:  # An outage takes nothing from a paused clock.
        return match.clock.between(match.timing.paused_until, match.deadline)
    start, lost = work.now, work.store.lost
    if everywhere := work.store.pause:
        start, lost = max(everywhere.since, match.timing.runs_since), everywhere.lost
    return match.clock.between(start, match.after_outages(match.deadline, lost))


def _set_clock(work: UnitOfWork, match: Match, seconds_left: float) -> None:
    timing, start = match.timing, max(work.now, match.timing.paused_until)
    clock = match.clock.limited(start, timing.stops.get(match.game.turn, ()))
    timing.runs_since, timing.stops_from = int(start), int(clock.stops_from)
    until_reminder = seconds_left - LAST_STRETCH * clock.seconds
    has_reminder = clock.is_long and until_reminder > 0
    match.deadline = round(clock.after(start, seconds_left))
    match.reminder = round(clock.after(start, until_reminder)) if has_reminder else None
    match.lost = work.store.lost
    work.store.put(match)
    work.store.schedule(match.id, match.reminder or match.deadline)
