"""Ratings against strangers, and the bot-wide table of those who agree to be shown."""

from dataclasses import replace
from datetime import timedelta

from tgbot.play.events import Ended
from tgbot.play.ratings import NEWCOMER, enter_result
from tgbot.play.rivalries import rivalry_of
from tgbot.play.work import Work
from tgbot.rules.daily import day_of
from tgbot.rules.modes import Mode
from tgbot.rules.rating import GAMES_A_DAY, Unrated, was_cut_short
from tgbot.rules.scores import Standing
from tgbot.store.documents import User
from tgbot.store.opponents import LADDER_DAYS, Ladder

MAX_ROWS = 200
"""Far more than are shown. Whoever drops off the end comes back with their next game."""
NAME = "all"


async def rate_result(work: Work, event: Ended) -> None:
    match = event.match
    if not (match.mode is Mode.MATCHED and match.game.was_played_out):
        return
    rivalry, today = await rivalry_of(work, *(p.id for p in match.players)), day_of(work.now)
    earlier_today = rivalry.rated if rivalry.rated_on == today else 0
    work.store.put(match)
    if was_cut_short(match.game):
        match.unrated = Unrated.TOO_SHORT
    elif earlier_today >= GAMES_A_DAY:
        match.unrated = Unrated.TOO_MANY_TODAY
    else:
        rivalry.rated_on, rivalry.rated = today, earlier_today + 1
        work.store.put(rivalry)
        users = await work.people_in(match.players)
        table = {user.id: user.standing for user in users if user.standing}
        enter_result(table, match)
        match.ratings = tuple(table.get(player.id, NEWCOMER).points for player in match.players)
        for user in users:
            user.standing = replace(table[user.id], name="")
            work.store.put(user)
            await renew_row(work, user)


async def standings(work: Work) -> list[Standing]:
    return [standing for standing, _ in (await _ladder(work)).rows.values()]


async def set_shown(work: Work, user: User, *, shown: bool) -> None:
    user.on_ladder = shown
    work.store.put(user)
    if shown:
        await renew_row(work, user)
    elif stored := await work.store.get(Ladder, NAME):
        remove_row(work, stored, user.id)


async def renew_row(work: Work, user: User) -> None:
    if user.on_ladder and user.standing:
        ladder = await _ladder(work)
        ladder.rows[user.id] = replace(user.standing, name=user.name), day_of(work.now)
        best_first = sorted(ladder.rows.items(), key=lambda row: -row[1][0].points)
        ladder.rows = dict(best_first[:MAX_ROWS])
        work.store.put(ladder)


def remove_row(work: Work, ladder: Ladder, user_id: int) -> None:
    if ladder.rows.pop(user_id, None):
        work.store.put(ladder)


async def _ladder(work: Work) -> Ladder:
    """Without those who have not played for long."""
    stored = await work.store.get(Ladder, NAME) or Ladder(id=NAME)
    oldest = day_of(work.now) - timedelta(days=LADDER_DAYS)
    return Ladder(id=NAME, rows={id_: row for id_, row in stored.rows.items() if row[1] >= oldest})
