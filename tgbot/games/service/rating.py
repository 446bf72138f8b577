"""Rating a result, and the daily limits on free exits and rated games, which survive /forgetme."""

from openskill.models import PlackettLuce

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.counts import DailyCount
from tgbot.games.documents.match import Match
from tgbot.games.events import Moved
from tgbot.games.service.limits import daily_count
from tgbot.rules.clock import day_of
from tgbot.rules.game import Game
from tgbot.rules.rating import FREE_EXITS_A_DAY, GAMES_A_DAY, Standing, Unrated, has_moved, left_out

_MODEL = PlackettLuce()

NEWCOMER = Standing("", _MODEL.mu, _MODEL.sigma)


async def may_leave_freely(work: UnitOfWork, match: Match, seat: int) -> bool:
    if has_moved(match.game, seat):
        return False
    return (await _exits_of(work, match, seat)).used < FREE_EXITS_A_DAY


async def count_exit(work: UnitOfWork, event: Moved) -> None:
    match, seat = event.match, event.move.player
    if not match.traits.rated or seat not in match.game.out or has_moved(match.game, seat):
        return
    exits = await _exits_of(work, match, seat)
    if exits.used >= FREE_EXITS_A_DAY:
        match.scoring.charged.append(seat)
        work.store.put(match)
    exits.used += 1
    work.store.put(exits)


async def seats_to_rate(
    work: UnitOfWork, match: Match, table: str, day: str, earlier: int
) -> list[int]:
    """The seats to rate. Empty if the game does not count; `match.scoring.unrated` then says why.

    `earlier` is the count of these players' games that day in data of format 2, which had no
    `DailyCount`.
    """
    work.store.put(match)
    absent = left_out(match.game, match.scoring.charged)
    seats = [seat for seat in range(len(match.players)) if seat not in absent]
    if len(seats) < 2:
        match.scoring.unrated = Unrated.TOO_SHORT
        return []
    games = await daily_count(
        work, table, day, *sorted(_alias(work, match, seat) for seat in seats)
    )
    if earlier + games.used >= GAMES_A_DAY:
        match.scoring.unrated = Unrated.TOO_MANY_TODAY
        return []
    games.used += 1
    work.store.put(games)
    return seats


def enter_result(table: dict[int, Standing], name: str, match: Match, seats: list[int]) -> None:
    def before(seat: int) -> Standing:
        if forgotten := match.scoring.forgotten_seats.get(seat):
            return forgotten.standings.get(name, NEWCOMER)
        return table.pop(match.players[seat].id, NEWCOMER)

    game, rows = match.game, [before(seat) for seat in seats]
    teams = [[_MODEL.rating(row.skill, row.uncertainty)] for row in rows]
    after = _MODEL.rate(teams, ranks=[_place(game, seat) for seat in seats])
    for seat, row, [rating] in zip(seats, rows, after, strict=True):
        if (player := match.players[seat]).is_user:
            wins = row.wins + (seat == game.winner)
            table[player.id] = Standing(player.name, rating.mu, rating.sigma, row.games + 1, wins)


async def _exits_of(work: UnitOfWork, match: Match, seat: int) -> DailyCount:
    return await daily_count(work, "exits", str(day_of(work.now)), _alias(work, match, seat))


def _alias(work: UnitOfWork, match: Match, seat: int) -> str:
    forgotten = match.scoring.forgotten_seats.get(seat)
    return forgotten.alias if forgotten else work.store.alias_of(match.players[seat].id)


def _place(game: Game, seat: int) -> float:
    """A seat's rank: the winner, then those still in (tied), then the rest, the first out last."""
    if seat in game.out:
        return 1 + len(game.out) - game.out.index(seat)
    return int(seat != game.winner)
