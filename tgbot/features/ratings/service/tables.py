"""A group's rating tables, by the Plackett-Luce model, which ranks games of several players."""

import asyncio
from dataclasses import replace
from typing import Any

from msgspec import structs

from tgbot.chat import leaderboards
from tgbot.chat.events import GroupUpgraded, UserForgotten, ZoneChanging
from tgbot.chat.groups import groups_listing, note_listed
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.ratings.documents import GroupRatings, Tables
from tgbot.features.ratings.rules import Predictor
from tgbot.games.events import GameScoring
from tgbot.games.service.players import seats_of
from tgbot.games.service.rating import enter_result, seats_to_rate
from tgbot.rules.clock import QuietHours
from tgbot.rules.rating import Standing, has_a_result
from tgbot.store.leaderboards import Leaderboard
from tgbot.store.search import Wanted
from tgbot.util.months import solar_month


async def ratings_of(work: UnitOfWork, group: Group) -> GroupRatings:
    """Load a group's ratings, moved on to today, and with an older format's tables converted."""
    scores = await work.store.get(GroupRatings, group.id) or GroupRatings(id=group.id)
    scores.lane = scores.lane or group.lane
    day = group.quiet.local(work.now).date()
    # Only move forwards, since a change of time zone can turn the date back.
    if scores.day < day.isoformat():
        scores.day, scores.today = day.isoformat(), []
    if scores.month_zone:
        day = min(day, QuietHours(zone=scores.month_zone).local(work.now).date())
    if scores.month < (month := solar_month(day)):
        scores.month, scores.this_month, scores.month_zone = month, {}, ""
        scores.predictors_this_month = {}
    await _convert(work, scores)
    return scores


async def leaderboards_of(work: UnitOfWork, group: Group) -> list[Leaderboard[Any]]:
    all_time, monthly = (await ratings_of(work, group)).both_periods
    return [*all_time, *monthly]


async def best_of(
    work: UnitOfWork, tables: Tables, players: int, predictors: int
) -> tuple[list[Standing], list[Predictor]]:
    boards = work.store.boards
    one, other = await asyncio.gather(
        boards.top(tables.players, players), boards.top(tables.predictors, predictors)
    )
    return one.rows, other.rows


async def keep_month(work: UnitOfWork, event: ZoneChanging) -> None:
    """Remember the old time zone before it changes, so that the month cannot end early."""
    group = event.group
    scores = await ratings_of(work, group)
    if any(await best_of(work, scores.tables(all_time=False), 1, 1)) and not scores.month_zone:
        scores.month_zone = group.quiet.zone
        work.store.put(scores)


async def rate_result(work: UnitOfWork, event: GameScoring) -> None:
    match = event.match
    if not (match.traits.rated and match.venue and has_a_result(match.game, match.scoring.charged)):
        return
    group = await work.group(match.venue.chat)
    scores = await ratings_of(work, group)
    earlier = scores.today.count(sorted(player.id for player in match.players))
    if seats := await seats_to_rate(work, match, str(group.lane), scores.day, earlier):
        players = [match.players[seat] for seat in seats]
        boards = [tables.players for tables in scores.both_periods]
        user_ids = [player.id for player in players if player.is_user]
        found = await asyncio.gather(*(work.store.boards.rows(each, user_ids) for each in boards))
        for board, rows in zip(boards, found, strict=True):
            enter_result(rows, board.period, match, seats)
            work.store.boards.put(board, rows)
        for user in await work.people_in(players):
            note_listed(work, user, group)
        work.store.put(scores)


async def keep_for_results(work: UnitOfWork, event: UserForgotten) -> None:
    """Copy a forgotten user's ratings into their running games, so opponents are rated fairly."""
    for match, seat in await seats_of(work, event.user):
        if match.traits.rated and match.venue:
            group = await work.group(match.venue.chat)
            kept = match.scoring.forgotten_seats[seat].standings
            for board, _ in (await ratings_of(work, group)).both_periods:
                if row := await work.store.boards.row(board, event.user.id):
                    kept[board.period] = replace(row, name="")


async def ids_for(work: UnitOfWork, user: User) -> list[int]:
    return [group.id for group in await groups_listing(work, user)]


async def forget(work: UnitOfWork, scores: GroupRatings, wanted: Wanted) -> None:
    await leaderboards.forget(work, await work.group(scores.id), wanted.id)
    if any(wanted.id in players for players in scores.today):
        scores.today = [players for players in scores.today if wanted.id not in players]
        work.store.put(scores)


async def follow_upgrade(work: UnitOfWork, event: GroupUpgraded) -> None:
    group = event.group
    if group.moved_from and (scores := await work.store.get(GroupRatings, group.moved_from)):
        await work.store.get(GroupRatings, group.id)  # Only what was read can be overwritten.
        work.store.delete(scores)
        work.store.put(structs.replace(scores, id=group.id))


async def _convert(work: UnitOfWork, scores: GroupRatings) -> None:
    all_time, monthly = scores.both_periods
    old: list[tuple[Leaderboard[Any], dict[int, Any]]] = [
        (all_time.players, scores.all_time),
        (all_time.predictors, scores.predictors),
        (monthly.players, scores.this_month),
        (monthly.predictors, scores.predictors_this_month),
    ]
    for board, rows in old:
        if rows:
            await work.store.boards.convert(board, rows, scores.key)
            rows.clear()
            work.store.put(scores)
