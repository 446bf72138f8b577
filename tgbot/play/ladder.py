"""Ratings against strangers, and the bot-wide table of those who agree to be shown."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from tgbot.play.events import Ended
from tgbot.play.rated_games import seats_to_rate
from tgbot.play.ratings import BOT_WIDE, NEWCOMER, enter_result
from tgbot.play.rivalries import rivalry_of
from tgbot.play.work import Work
from tgbot.rules.daily import day_of
from tgbot.rules.modes import Mode
from tgbot.rules.rating import OPPONENTS_TO_BE_LISTED
from tgbot.rules.scores import Standing
from tgbot.store import indexes
from tgbot.store.documents import User
from tgbot.store.opponents import LADDER_DAYS, Ladder, Rivalry

MAX_ROWS = 200
"""Far more than are shown. Whoever drops off the end comes back with their next game."""
NAME = "all"
RIVALS_SEARCHED = 100


async def rate_result(work: Work, event: Ended) -> None:
    match = event.match
    if not (match.mode is Mode.MATCHED and match.game.was_played_out):
        return
    rivalry, today = await rivalry_of(work, *(p.id for p in match.players)), day_of(work.now)
    earlier = rivalry.rated if rivalry.rated_on == today else 0
    if not (seats := await seats_to_rate(work, match, BOT_WIDE, str(today), earlier)):
        return
    users = await work.people_in(match.players)
    if len(users) == len(seats):
        rivalry.rated_on, rivalry.rated = today, earlier
        work.store.put(rivalry)
    table = {user.id: user.standing for user in users if user.standing}
    enter_result(table, BOT_WIDE, match, seats)
    match.ratings = tuple(table.get(player.id, NEWCOMER).points for player in match.players)
    for user in users:
        user.standing, user.rated_on = replace(table[user.id], name=""), today
        work.store.put(user)
        await _renew_row(work, user, [other.id for other in users if other is not user])


async def standings(work: Work) -> list[Standing]:
    return [standing for standing, _ in (await _ladder(work)).rows.values()]


async def opponents_to_go(work: Work, user: User, just_met: Iterable[int] = ()) -> int:
    """How many more different strangers they must meet in rated games before they are listed."""
    if user.has_met_enough:
        return 0
    rivals = await work.store.latest_in(indexes.rivals(user.id), RIVALS_SEARCHED)
    others = {*just_met, *(int(rival) for rival in rivals if rival.isdecimal())}
    ids = (Rivalry.id_of(user.id, other) for other in others)
    met = sum(bool(each.rated_on) for each in await work.store.get_readable(Rivalry, ids))
    return max(OPPONENTS_TO_BE_LISTED - met, 0)


async def is_listed(work: Work, user: User) -> bool:
    return user.id in (await _ladder(work)).rows


async def set_shown(work: Work, user: User, *, shown: bool) -> None:
    user.on_ladder = shown
    work.store.put(user)
    await _renew_row(work, user)


async def rename(work: Work, user: User) -> None:
    if user.on_ladder and user.id in (ladder := await _ladder(work)).rows:
        standing, entered = ladder.rows[user.id]
        ladder.rows[user.id] = replace(standing, name=user.name), entered
        work.store.put(ladder)


async def _renew_row(work: Work, user: User, just_met: Iterable[int] = ()) -> None:
    """The caller stores the user."""
    user.has_met_enough = not await opponents_to_go(work, user, just_met)
    ladder = await _ladder(work)
    if user.on_ladder and user.has_met_enough and user.standing:
        ladder.rows[user.id] = (
            replace(user.standing, name=user.name),
            user.rated_on or day_of(work.now),
        )
        best_first = sorted(ladder.rows.items(), key=lambda row: -row[1][0].points)
        ladder.rows = dict(best_first[:MAX_ROWS])
        work.store.put(ladder)
    elif stored := await work.store.get(Ladder, NAME):
        remove_row(work, stored, user.id)


def remove_row(work: Work, ladder: Ladder, user_id: int) -> None:
    if ladder.rows.pop(user_id, None):
        work.store.put(ladder)


async def _ladder(work: Work) -> Ladder:
    """Without those who have not played for long."""
    stored = await work.store.get(Ladder, NAME) or Ladder(id=NAME)
    oldest = day_of(work.now) - timedelta(days=LADDER_DAYS)
    return Ladder(id=NAME, rows={id_: row for id_, row in stored.rows.items() if row[1] >= oldest})
