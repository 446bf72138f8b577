"""Ratings against strangers, and the bot-wide table of those who agree to be shown."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from tgbot.chat.events import UserBanned, UserForgotten, UserRenamed
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.matchmaking.documents import (
    LISTED_DAYS,
    GlobalRatings,
    RatedDuels,
    RatedPlayer,
    StrangersMatch,
)
from tgbot.features.matchmaking.rules import OPPONENTS_TO_BE_LISTED
from tgbot.games.documents.rivalry import Rivalry
from tgbot.games.events import GameScoring
from tgbot.games.service.players import seats_of
from tgbot.games.service.rating import NEWCOMER, enter_result, seats_to_rate
from tgbot.games.service.rivalries import rivalry_ids, rivalry_of
from tgbot.rules.clock import day_of
from tgbot.rules.rating import Standing
from tgbot.store.search import Wanted

TABLE_ID, TABLE_NAME = "all", "bot-wide"
"""The id of the only `GlobalRatings`, and the table's name in `tgbot.games.service.rating`."""
MAX_ROWS = 200
"""Far more rows than are shown. A user who drops off is entered again after their next game."""
RIVALS_SEARCHED = 100


async def rate_result(work: UnitOfWork, event: GameScoring) -> None:
    match = event.match
    if not (isinstance(match, StrangersMatch) and match.game.was_played_out):
        return
    rivalry, today = await rivalry_of(work, *(p.id for p in match.players)), day_of(work.now)
    duels = RatedDuels.of(rivalry)
    earlier = duels.rated if duels.rated_on == today else 0
    if not (seats := await seats_to_rate(work, match, TABLE_NAME, str(today), earlier)):
        return
    users = await work.people_in(match.players)
    if len(users) == len(seats):
        duels.rated_on, duels.rated = today, earlier
        work.store.put(rivalry)
    rows = {user.id: row for user in users if (row := RatedPlayer.of(user).standing)}
    enter_result(rows, TABLE_NAME, match, seats)
    match.ratings = tuple(rows.get(player.id, NEWCOMER).points for player in match.players)
    for user in users:
        player = RatedPlayer.of(user)
        player.standing, player.rated_on = replace(rows[user.id], name=""), today
        work.store.put(user)
        await _renew_row(work, user, [other.id for other in users if other is not user])


async def standings(work: UnitOfWork) -> dict[int, Standing]:
    return {user_id: row for user_id, (row, _) in (await _table(work)).rows.items()}


async def opponents_to_go(work: UnitOfWork, user: User, just_met: Iterable[int] = ()) -> int:
    """How many more different strangers the user must play in rated games to be listed."""
    if RatedPlayer.of(user).has_met_enough:
        return 0
    ids = {Rivalry.id_of(user.id, other) for other in just_met}
    ids.update(await rivalry_ids(work, user, RIVALS_SEARCHED))
    rivalries = await work.store.get_readable(Rivalry, ids)
    met = sum(bool(RatedDuels.of(each).rated_on) for each in rivalries)
    return max(OPPONENTS_TO_BE_LISTED - met, 0)


async def set_shown(work: UnitOfWork, user: User, *, shown: bool) -> None:
    RatedPlayer.of(user).is_shown = shown
    work.store.put(user)
    await _renew_row(work, user)


async def user_banned(work: UnitOfWork, event: UserBanned) -> None:
    await set_shown(work, event.user, shown=False)


async def rename(work: UnitOfWork, event: UserRenamed) -> None:
    user = event.user
    if RatedPlayer.of(user).is_shown and user.id in (table := await _table(work)).rows:
        standing, entered = table.rows[user.id]
        table.rows[user.id] = replace(standing, name=user.name), entered
        work.store.put(table)


async def keep_for_results(work: UnitOfWork, event: UserForgotten) -> None:
    """Copy a forgotten user's rating into their running games, so opponents are rated fairly."""
    standing = RatedPlayer.of(event.user).standing
    for match, seat in await seats_of(work, event.user):
        if standing and isinstance(match, StrangersMatch):
            match.scoring.forgotten_seats[seat].standings[TABLE_NAME] = standing


async def ids_for(_: UnitOfWork, user: User) -> list[str]:
    return [TABLE_ID] if RatedPlayer.of(user).is_shown else []


async def forget(work: UnitOfWork, table: GlobalRatings, wanted: Wanted) -> None:
    if table.rows.pop(wanted.id, None):
        work.store.put(table)


async def _renew_row(work: UnitOfWork, user: User, just_met: Iterable[int] = ()) -> None:
    """Add, update or remove the user's row in the bot-wide table. The caller must store `user`."""
    player, table = RatedPlayer.of(user), await _table(work)
    player.has_met_enough = not await opponents_to_go(work, user, just_met)
    if player.is_shown and player.has_met_enough and player.standing:
        entered = player.rated_on or day_of(work.now)
        table.rows[user.id] = replace(player.standing, name=user.name), entered
        best_first = sorted(table.rows.items(), key=lambda row: -row[1][0].points)
        table.rows = dict(best_first[:MAX_ROWS])
        work.store.put(table)
    elif stored := await work.store.get(GlobalRatings, TABLE_ID):
        await forget(work, stored, Wanted(user.id))


async def _table(work: UnitOfWork) -> GlobalRatings:
    """Load the bot-wide table, without users who have not played for `LISTED_DAYS`."""
    stored = await work.store.get(GlobalRatings, TABLE_ID) or GlobalRatings(id=TABLE_ID)
    oldest = day_of(work.now) - timedelta(days=LISTED_DAYS)
    rows = {user_id: row for user_id, row in stored.rows.items() if row[1] >= oldest}
    return GlobalRatings(id=TABLE_ID, rows=rows)
