"""Whose result counts: the daily limits on free exits and rated games, which outlast /forgetme."""

from tgbot.play.events import Moved
from tgbot.play.work import Work
from tgbot.rules.daily import day_of
from tgbot.rules.digests import keyed
from tgbot.rules.rating import FREE_EXITS_A_DAY, GAMES_A_DAY, Unrated, has_moved, left_out
from tgbot.store.counts import DailyCount
from tgbot.store.documents import Match

_ID_LENGTH = 20


async def may_leave_freely(work: Work, match: Match, seat: int) -> bool:
    if has_moved(match.game, seat):
        return False
    return (await _exits_of(work, match, seat)).used < FREE_EXITS_A_DAY


async def count_exit(work: Work, event: Moved) -> None:
    match, seat = event.match, event.move.player
    if not match.traits.rated or seat not in match.game.out or has_moved(match.game, seat):
        return
    exits = await _exits_of(work, match, seat)
    if exits.used >= FREE_EXITS_A_DAY:
        match.charged.append(seat)
        work.store.put(match)
    exits.used += 1
    work.store.put(exits)


async def seats_to_rate(work: Work, match: Match, table: str, day: str, earlier: int) -> list[int]:
    """Empty if the game does not count. The match then says why.

    `earlier` is how many games of these players format 2 had counted on that day.
    """
    work.store.put(match)
    absent = left_out(match.game, match.charged)
    seats = [seat for seat in range(len(match.players)) if seat not in absent]
    if len(seats) < 2:
        match.unrated = Unrated.TOO_SHORT
        return []
    games = await _count_of(work, table, day, *sorted(_alias(work, match, seat) for seat in seats))
    if earlier + games.used >= GAMES_A_DAY:
        match.unrated = Unrated.TOO_MANY_TODAY
        return []
    games.used += 1
    work.store.put(games)
    return seats


async def _exits_of(work: Work, match: Match, seat: int) -> DailyCount:
    return await _count_of(work, "exits", str(day_of(work.now)), _alias(work, match, seat))


async def _count_of(work: Work, *what: str) -> DailyCount:
    count_id = keyed(*what)[:_ID_LENGTH]
    return await work.store.get(DailyCount, count_id) or DailyCount(id=count_id)


def _alias(work: Work, match: Match, seat: int) -> str:
    forgotten = match.forgotten_seats.get(seat)
    return forgotten.alias if forgotten else work.store.alias_of(match.players[seat].id)
