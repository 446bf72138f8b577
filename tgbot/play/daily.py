"""A player's one try at the day's code, from its deal to its result."""

from datetime import date

from tgbot.deduction.par import par_of
from tgbot.play.beginnings import begin_for
from tgbot.play.cancelling import call_off
from tgbot.play.events import Ended, TryFinished
from tgbot.play.seating import free_mascot, new_id
from tgbot.play.work import Work
from tgbot.rules import daily
from tgbot.rules.digests import keyed
from tgbot.rules.game import Status
from tgbot.rules.lobby import Options
from tgbot.rules.modes import Mode
from tgbot.rules.outages import Outages
from tgbot.rules.player import SAFE, Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store import indexes
from tgbot.store.daily import Puzzle, Secret
from tgbot.store.documents import Match, User
from tgbot.store.timers import TRY, Timer

_SECRET_NAME, _SECRET_BYTES = "daily", 32


def has_tried(work: Work, user: User) -> bool:
    return user.daily_day is not None and user.daily_day >= daily.day_of(work.now)


def is_done_for_today(work: Work, user: User) -> bool:
    return has_tried(work, user) and user.daily_try not in user.games


async def todays_try(work: Work, user: User) -> Match | None:
    return await work.store.get(Match, user.daily_try) if has_tried(work, user) else None


async def finished_today(work: Work, user: User) -> Match | None:
    match = await todays_try(work, user)
    return match if match and match.game.status is not Status.RUNNING else None


async def begin(work: Work, user: User) -> None:
    day = daily.day_of(work.now)
    puzzle = await _puzzle_of(work, day)
    if await todays_try(work, user) or (
        puzzle.forgotten and await _digest_of(work, user, day) in puzzle.forgotten
    ):
        raise Refusal(Reason.ALREADY_TRIED)
    deal = daily.deal_for((await _secret(work)).value, day, puzzle.table, user.id)
    match = Match(
        id=new_id(),
        mascot=free_mascot(work, user),
        venue=None,
        players=(Player(user.id, user.name), SAFE),
        options=Options(),
        deal=deal,
        par=par_of(deal),
        mode=Mode.DAILY,
        day=day,
        deadline=int(daily.closing_of(day)),
    )
    user.daily_day, user.daily_try = day, match.id
    user.nudges_since = user.nudges_since and day
    work.store.set_timer(Timer(TRY, match.id), match.deadline)
    await begin_for(work, [user], match)


async def close_unfinished(work: Work, game_id: str, _moment: float) -> None:
    match = await work.store.get(Match, game_id)
    if match and match.game.status is Status.RUNNING:
        work.store.in_bulk = True
        await call_off(work, match)
        await _excuse_if_cut_short(work, match)


async def _excuse_if_cut_short(work: Work, match: Match) -> None:
    """Its player may have meant to finish it the next day, and been kept out by an outage."""
    assert match.day is not None
    for user in await work.people_in(match.players):
        outages = await _outages_during(work, user.daily_streak, match.day)
        if daily.is_excused(match.day + daily.ONE_DAY, outages):
            user.daily_streak = user.daily_streak.after_excusing(match.day, outages)
            work.store.put(user)


async def count_result(work: Work, event: Ended) -> None:
    match = event.match
    if not match.day or match.cancelled:
        return
    work.store.clear_timer(Timer(TRY, match.id))
    for user in await work.people_in(match.players):
        streak = user.daily_streak
        if daily.is_solved(match.game):
            work.store.count(indexes.solvers(match.day), points_of(match))
            outages = await _outages_during(work, streak, match.day)
            user.daily_streak = streak.after_solving(match.day, outages)
        else:
            user.daily_streak = streak.after_failing(match.day)
        work.store.put(user)
        await work.emit(TryFinished(match, await result_of(work, match, user)))


def points_of(match: Match) -> int:
    return daily.points(match.game, match.par)


async def result_of(work: Work, match: Match, user: User) -> daily.Result:
    """It reads one number for each possible score, however many have played."""
    assert match.day is not None
    solvers, own = await work.store.counts(indexes.solvers(match.day)), points_of(match)
    return daily.Result(
        streak=user.daily_streak.length if own else 0,
        solvers=solvers.total(),
        ahead=sum(count for points, count in solvers.items() if points > own),
    )


async def streak_of(work: Work, user: User) -> int:
    today, streak = daily.day_of(work.now), user.daily_streak
    if is_done_for_today(work, user) and streak.last != today:
        return 0
    return streak.on(today, await _outages_during(work, streak, today))


async def _outages_during(work: Work, streak: daily.Streak, day: date) -> Outages:
    return await work.store.outages_since(daily.start_of(min(day, streak.last or day)))


async def forget(work: Work, user: User) -> None:
    """They may know their code for today, so being forgotten must not give them another try."""
    if has_tried(work, user):
        day = daily.day_of(work.now)
        puzzle = await _puzzle_of(work, day)
        puzzle.forgotten.append(await _digest_of(work, user, day))
        work.store.put(puzzle)


async def _puzzle_of(work: Work, day: date) -> Puzzle:
    if puzzle := await work.store.get(Puzzle, day.isoformat()):
        return puzzle
    secret = await _secret(work)
    puzzle = Puzzle(id=day.isoformat(), table=daily.table_for(secret.value, day))
    work.store.put(secret)
    work.store.put(puzzle)
    return puzzle


async def _secret(work: Work) -> Secret:
    secret = await work.store.get(Secret, _SECRET_NAME)
    if secret is None:
        secret = Secret(id=_SECRET_NAME, value=work.random.randbytes(_SECRET_BYTES).hex())
        work.store.put(secret)
    return secret


async def _digest_of(work: Work, user: User, day: date) -> str:
    return keyed((await _secret(work)).value, "tried", day, user.id)[:16]
