"""A group's rating tables, by the Plackett-Luce model, which ranks games of several players."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from openskill.models import PlackettLuce

from tgbot.months import solar_month
from tgbot.play.events import Dealt, Ended
from tgbot.play.rated_games import seats_to_rate
from tgbot.play.work import Work
from tgbot.rules.clock import QuietHours
from tgbot.rules.game import Game
from tgbot.rules.rating import has_a_result
from tgbot.rules.scores import ForgottenPlayer, Standing
from tgbot.rules.tables import trim
from tgbot.store.documents import Group, Match, Scores, User

_MODEL = PlackettLuce()
NEWCOMER = Standing("", _MODEL.mu, _MODEL.sigma)
BOT_WIDE = "bot-wide"
"""The name of the table for games between strangers."""


async def scores_of(work: Work, group: Group) -> Scores:
    scores = await work.store.get(Scores, group.id) or Scores(id=group.id)
    day = group.quiet.local(work.now).date()
    # Only ever forwards: a change of zone can turn the date back.
    if scores.day < day.isoformat():
        scores.day, scores.today = day.isoformat(), []
    if scores.month_zone:
        day = min(day, QuietHours(zone=scores.month_zone).local(work.now).date())
    if scores.month < (month := solar_month(day)):
        scores.month, scores.this_month, scores.month_zone = month, {}, ""
        scores.predictors_this_month = {}
    return scores


async def keep_month(work: Work, group: Group) -> None:
    """Before a change of zone, so that it cannot end this month's table early."""
    scores = await scores_of(work, group)
    if (scores.this_month or scores.predictors_this_month) and not scores.month_zone:
        scores.month_zone = group.quiet.zone
        work.store.put(scores)


async def rate_result(work: Work, event: Ended) -> None:
    match = event.match
    if not (match.traits.rated and match.venue and has_a_result(match.game, match.charged)):
        return
    group = await work.group(match.venue.chat)
    scores = await scores_of(work, group)
    earlier = scores.today.count(sorted(player.id for player in match.players))
    if seats := await seats_to_rate(work, match, str(group.lane), scores.day, earlier):
        for name, table in _tables(scores).items():
            enter_result(table, name, match, seats)
            trim(table, lambda row: (row.points,))
        for user in await work.people_in(match.players[seat] for seat in seats):
            note_listed(work, user, group)
        work.store.put(scores)


async def keep_for_results(work: Work, user: User) -> None:
    """Before they are forgotten. Otherwise their opponents would be rated against a newcomer."""
    for match in await work.store.get_readable(Match, user.games):
        if match.traits.rated and (seat := match.seat_of(user.id)) is not None:
            rows = {BOT_WIDE: user.standing}
            if match.venue:
                scores = await scores_of(work, await work.group(match.venue.chat))
                rows = {name: table.get(user.id) for name, table in _tables(scores).items()}
            standings = {name: replace(row, name="") for name, row in rows.items() if row}
            match.forgotten_seats[seat] = ForgottenPlayer(work.store.alias_of(user.id), standings)
            work.store.put(match)


def _tables(scores: Scores) -> dict[str, dict[int, Standing]]:
    return {"all-time": scores.all_time, str(scores.month): scores.this_month}


async def note_players(work: Work, event: Dealt) -> None:
    if venue := event.match.venue:
        for user in await work.people_in(event.match.players):
            note_listed(work, user, await work.group(venue.chat))


def note_listed(work: Work, user: User, group: Group) -> None:
    """So that a new name, or being forgotten, reaches that group's tables and cards."""
    if group.id not in user.rated_in:
        user.rated_in.append(group.id)
        work.store.put(user)


async def groups_listing(work: Work, user: User) -> list[Group]:
    return [await work.group(chat) for chat in user.rated_in]


async def rewrite_rows(work: Work, user: User, name: str | None) -> None:
    """Rename a user in every table they are in, or with None remove them."""
    for group in await groups_listing(work, user):
        rewrite_row(work, await scores_of(work, group), user.id, name)


def rewrite_row(work: Work, scores: Scores, user_id: int, name: str | None) -> None:
    tables = scores.all_time, scores.this_month, scores.predictors, scores.predictors_this_month
    today = [players for players in scores.today if name is not None or user_id not in players]
    if rewrite_in(tables, user_id, name) or today != scores.today:
        scores.today = today
        work.store.put(scores)


def rewrite_in(tables: Iterable[dict[int, Any]], user_id: int, name: str | None) -> bool:
    """Returns whether any of the tables had a row for them."""
    listing = [table for table in tables if user_id in table]
    for table in listing:
        if name is None:
            del table[user_id]
        else:
            table[user_id] = replace(table[user_id], name=name)
    return bool(listing)


def enter_result(table: dict[int, Standing], name: str, match: Match, seats: list[int]) -> None:
    def before(seat: int) -> Standing:
        if forgotten := match.forgotten_seats.get(seat):
            return forgotten.standings.get(name, NEWCOMER)
        return table.pop(match.players[seat].id, NEWCOMER)

    game, rows = match.game, [before(seat) for seat in seats]
    teams = [[_MODEL.rating(row.skill, row.uncertainty)] for row in rows]
    after = _MODEL.rate(teams, ranks=[_place(game, seat) for seat in seats])
    for seat, row, [rating] in zip(seats, rows, after, strict=True):
        if (player := match.players[seat]).is_user:
            wins = row.wins + (seat == game.winner)
            table[player.id] = Standing(player.name, rating.mu, rating.sigma, row.games + 1, wins)


def _place(game: Game, seat: int) -> float:
    """The winner; then those still in, level; then the others, the first out last."""
    if seat in game.out:
        return 1 + len(game.out) - game.out.index(seat)
    return int(seat != game.winner)
