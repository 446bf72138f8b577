"""A player's one try at the day's code, from its deal to its result."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from tgbot.chat.events import UserForgotten
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.daily import rules
from tgbot.features.daily.documents import DailyMatch, DailyPlayer, DailySecret, DailyTable, solvers
from tgbot.features.daily.events import TryFinished
from tgbot.features.daily.rules import DailyReason
from tgbot.games.documents.match import Match
from tgbot.games.events import GameEnded
from tgbot.games.service.cancelling import cancel_game
from tgbot.games.service.dealing import begin_for
from tgbot.games.service.limits import free_mascot, new_id
from tgbot.rules.clock import ONE_DAY, day_of, start_of
from tgbot.rules.digests import keyed
from tgbot.rules.game import Status
from tgbot.rules.options import Options
from tgbot.rules.outages import Outages
from tgbot.rules.player import CODE_HOLDER, Player
from tgbot.rules.refusal import Refusal
from tgbot.store.timers import Timer

TRY = "try"
"""The timer that closes an unfinished try."""


_SECRET_NAME, _SECRET_BYTES = "daily", 32


def has_tried(work: UnitOfWork, user: User) -> bool:
    day = DailyPlayer.of(user).day
    return day is not None and day >= day_of(work.now)


def is_done_for_today(work: UnitOfWork, user: User) -> bool:
    return has_tried(work, user) and DailyPlayer.of(user).latest_try not in user.games


async def todays_try(work: UnitOfWork, user: User) -> DailyMatch | None:
    return await _load(work, DailyPlayer.of(user).latest_try) if has_tried(work, user) else None


async def finished_today(work: UnitOfWork, user: User) -> DailyMatch | None:
    match = await todays_try(work, user)
    return match if match and match.game.status is not Status.RUNNING else None


async def begin(work: UnitOfWork, user: User) -> None:
    day, player = day_of(work.now), DailyPlayer.of(user)
    today = await _table_of(work, day)
    if await todays_try(work, user) or (
        today.forgotten and await _digest_of(work, user, day) in today.forgotten
    ):
        raise Refusal(DailyReason.ALREADY_TRIED)
    deal = rules.deal_for((await _secret(work)).value, day, today.table, user.id)
    match = DailyMatch(
        id=new_id(),
        mascot=free_mascot(work, user),
        venue=None,
        players=(Player(user.id, user.name), CODE_HOLDER),
        options=Options(),
        deal=deal,
        par=rules.par_of(deal),
        day=day,
        deadline=int(rules.closing_of(day)),
    )
    player.day, player.latest_try = day, match.id
    player.nudges_since = player.nudges_since and day
    work.store.set_timer(Timer(TRY, match.id), match.deadline)
    await begin_for(work, [user], match)


def timers_of(_: UnitOfWork, match: DailyMatch) -> Iterator[tuple[Timer, float]]:
    if match.game.status is Status.RUNNING:
        yield Timer(TRY, match.id), match.deadline


async def close_unfinished(work: UnitOfWork, game_id: str, _moment: float) -> None:
    match = await _load(work, game_id)
    if match and match.game.status is Status.RUNNING:
        work.store.in_bulk = True
        await cancel_game(work, match)
        await _excuse_if_cut_short(work, match)


async def _excuse_if_cut_short(work: UnitOfWork, match: DailyMatch) -> None:
    """Keep the streak if an outage on the next day may have kept the try unfinished."""
    for user in await work.people_in(match.players):
        player = DailyPlayer.of(user)
        outages = await _outages_during(work, player.streak, match.day)
        if rules.is_excused(match.day + ONE_DAY, outages):
            player.streak = player.streak.after_excusing(match.day, outages)
            work.store.put(user)


async def count_result(work: UnitOfWork, event: GameEnded) -> None:
    match = event.match
    if not isinstance(match, DailyMatch) or match.cancelled:
        return
    work.store.clear_timer(Timer(TRY, match.id))
    for user in await work.people_in(match.players):
        player = DailyPlayer.of(user)
        if rules.is_solved(match.game):
            work.store.count(solvers(match.day), rules.rank_number(match.points, match.accuracy))
            outages = await _outages_during(work, player.streak, match.day)
            player.streak = player.streak.after_solving(match.day, outages)
        else:
            player.streak = player.streak.after_failing(match.day)
        work.store.put(user)
        await work.emit(TryFinished(match, await result_of(work, match, user)))


async def result_of(work: UnitOfWork, match: DailyMatch, user: User) -> rules.Result:
    """A try's streak and rank. A histogram keeps this cheap however many have played."""
    counts = await work.store.counts(solvers(match.day))
    by_rank = Counter({int(rank): count for rank, count in counts.items() if rank.isdecimal()})
    own = rules.rank_number(match.points, match.accuracy)
    for points in range(1, rules.FULL_POINTS + 1):  # As format 2 counted them.
        by_rank[rules.rank_number(points, 0)] += by_rank.pop(points, 0)
    return rules.Result(
        streak=DailyPlayer.of(user).streak.length if match.points else 0,
        solvers=by_rank.total(),
        ahead=sum(count for rank, count in by_rank.items() if rank > own),
    )


async def streak_of(work: UnitOfWork, user: User) -> int:
    today, streak = day_of(work.now), DailyPlayer.of(user).streak
    if is_done_for_today(work, user) and streak.last != today:
        return 0
    return streak.on(today, await _outages_during(work, streak, today))


async def forget(work: UnitOfWork, event: UserForgotten) -> None:
    """Record that the user has tried today: they may know the code, so they get no second try."""
    if has_tried(work, event.user):
        day = day_of(work.now)
        today = await _table_of(work, day)
        today.forgotten.append(await _digest_of(work, event.user, day))
        work.store.put(today)


async def _load(work: UnitOfWork, game_id: str) -> DailyMatch | None:
    match = await work.store.get(Match, game_id)
    return match if isinstance(match, DailyMatch) else None


async def _outages_during(work: UnitOfWork, streak: rules.Streak, day: date) -> Outages:
    return await work.store.outages_since(start_of(min(day, streak.last or day)))


async def _table_of(work: UnitOfWork, day: date) -> DailyTable:
    if today := await work.store.get(DailyTable, day.isoformat()):
        return today
    secret = await _secret(work)
    today = DailyTable(id=day.isoformat(), table=rules.table_for(secret.value, day))
    work.store.put(secret)
    work.store.put(today)
    return today


async def _secret(work: UnitOfWork) -> DailySecret:
    secret = await work.store.get(DailySecret, _SECRET_NAME)
    if secret is None:
        secret = DailySecret(id=_SECRET_NAME, value=work.random.randbytes(_SECRET_BYTES).hex())
        work.store.put(secret)
    return secret


async def _digest_of(work: UnitOfWork, user: User, day: date) -> str:
    return keyed((await _secret(work)).value, "tried", day, user.id)[:16]
