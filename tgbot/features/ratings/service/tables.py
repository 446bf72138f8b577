"""A group's rating tables, by the Plackett-Luce model, which ranks games of several players."""

from dataclasses import replace

from msgspec import structs

from tgbot.chat.events import GroupUpgraded, UserForgotten, UserRenamed, ZoneChanging
from tgbot.chat.groups import groups_listing, note_listed, relist_users
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.ratings.documents import GroupRatings
from tgbot.games.events import GameScoring
from tgbot.games.service.players import seats_of
from tgbot.games.service.rating import enter_result, seats_to_rate
from tgbot.rules.clock import QuietHours
from tgbot.rules.rating import Standing, has_a_result
from tgbot.rules.tables import rewrite_in, trim
from tgbot.store.search import Wanted
from tgbot.util.months import solar_month


async def ratings_of(work: UnitOfWork, group: Group) -> GroupRatings:
    scores = await work.store.get(GroupRatings, group.id) or GroupRatings(id=group.id)
    day = group.quiet.local(work.now).date()
    # Only move forwards, since a change of time zone can turn the date back.
    if scores.day < day.isoformat():
        scores.day, scores.today = day.isoformat(), []
    if scores.month_zone:
        day = min(day, QuietHours(zone=scores.month_zone).local(work.now).date())
    if scores.month < (month := solar_month(day)):
        scores.month, scores.this_month, scores.month_zone = month, {}, ""
        scores.predictors_this_month = {}
    return scores


async def keep_month(work: UnitOfWork, event: ZoneChanging) -> None:
    """Remember the old time zone before it changes, so that the month cannot end early."""
    group = event.group
    scores = await ratings_of(work, group)
    if (scores.this_month or scores.predictors_this_month) and not scores.month_zone:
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
        for name, table in _tables(scores).items():
            enter_result(table, name, match, seats)
            trim(table, lambda row: (row.points,))
        for user in await work.people_in(match.players[seat] for seat in seats):
            note_listed(work, user, group)
        work.store.put(scores)


async def keep_for_results(work: UnitOfWork, event: UserForgotten) -> None:
    """Copy a forgotten user's ratings into their running games, so opponents are rated fairly."""
    for match, seat in await seats_of(work, event.user):
        if match.traits.rated and match.venue:
            scores = await ratings_of(work, await work.group(match.venue.chat))
            for name, table in _tables(scores).items():
                if row := table.get(event.user.id):
                    match.scoring.forgotten_seats[seat].standings[name] = replace(row, name="")


def _tables(scores: GroupRatings) -> dict[str, dict[int, Standing]]:
    return {"all-time": scores.all_time, str(scores.month): scores.this_month}


async def rename(work: UnitOfWork, event: UserRenamed) -> None:
    for group in await groups_listing(work, event.user):
        _rewrite_row(work, await ratings_of(work, group), event.user.id, event.user.name)


async def ids_for(work: UnitOfWork, user: User) -> list[int]:
    return [group.id for group in await groups_listing(work, user)]


async def forget(work: UnitOfWork, scores: GroupRatings, wanted: Wanted) -> None:
    _rewrite_row(work, scores, wanted.id, None)


async def follow_upgrade(work: UnitOfWork, event: GroupUpgraded) -> None:
    group = event.group
    if group.moved_from and (scores := await work.store.get(GroupRatings, group.moved_from)):
        await work.store.get(GroupRatings, group.id)  # Only what was read can be overwritten.
        work.store.delete(scores)
        work.store.put(structs.replace(scores, id=group.id))


async def repair(work: UnitOfWork, scores: GroupRatings) -> list[str]:
    named = [*scores.all_time, *scores.predictors]
    return await relist_users(work, await work.group(scores.id), named)


def _rewrite_row(work: UnitOfWork, scores: GroupRatings, user_id: int, name: str | None) -> None:
    tables = scores.all_time, scores.this_month, scores.predictors, scores.predictors_this_month
    today = [players for players in scores.today if name is not None or user_id not in players]
    if rewrite_in(tables, user_id, name) or today != scores.today:
        scores.today = today
        work.store.put(scores)
