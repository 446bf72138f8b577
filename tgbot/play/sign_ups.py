"""A tournament's sign-up: nobody is dealt a game at an hour or by rules that surprise them."""

from dataclasses import replace

from tgbot.play import events, tournaments
from tgbot.play.work import Work
from tgbot.rules.clock import MINUTE
from tgbot.rules.lobby import Options
from tgbot.rules.player import MAX_OFFERS
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.tournament import CONFIRMED_SECONDS, MIN_ENTRANTS, ROLL_CALL_SECONDS
from tgbot.store.timers import CHANGES, ROLL_CALL, Timer
from tgbot.store.tournaments import Contest

GATHERING_SECONDS = MINUTE


def confirm(work: Work, contest: Contest, user_id: int) -> None:
    contest.confirmed_at[user_id] = int(work.now)
    work.store.put(contest)


async def change_options(work: Work, contest: Contest, options: Options, by: int) -> None:
    """After the first few, changes are told once a minute, so that they ring nobody nonstop."""
    work.store.clear_timer(Timer(ROLL_CALL, contest.id))
    contest.untold_since = contest.untold_since or contest.tournament.options
    await tournaments.change(work, contest, replace(contest.tournament, options=options))
    if contest.changes < MAX_OFFERS:
        await _tell_of_changes(work, contest, by)
    elif not await work.store.is_set(Timer(CHANGES, contest.id)):
        work.store.set_timer(Timer(CHANGES, contest.id), work.now + GATHERING_SECONDS)


async def tell_of_changes_later(work: Work, contest_id: str, _moment: float) -> None:
    contest = await work.store.get(Contest, contest_id)
    if contest and contest.tournament.is_signing_up:
        await _tell_of_changes(work, contest, contest.tournament.organiser)


async def begin(work: Work, contest: Contest, by: int) -> bool:
    """False if some must first confirm that they are there. It then begins by itself."""
    if len(contest.tournament.entrants) < MIN_ENTRANTS:
        raise Refusal(Reason.TOO_FEW_ENTRANTS)
    if contest.tournament.has_entered(by):
        confirm(work, contest, by)
    await _tell_of_changes(work, contest, by)
    absent, since_call = _unconfirmed(work, contest), work.now - contest.called_at
    if absent and since_call > CONFIRMED_SECONDS:
        contest.called_at = int(work.now)
        work.store.set_timer(Timer(ROLL_CALL, contest.id), work.now + ROLL_CALL_SECONDS)
        await work.emit(events.ConfirmationWanted(contest, absent))
        return False
    if (absent and since_call < ROLL_CALL_SECONDS) or not await _begin_if_enough(work, contest):
        raise Refusal(Reason.TOO_FEW_CONFIRMED)
    return True


async def begin_if_all_have_answered(work: Work, contest: Contest) -> None:
    if not _unconfirmed(work, contest) and await work.store.is_set(Timer(ROLL_CALL, contest.id)):
        await _begin_if_enough(work, contest)


async def end_roll_call(work: Work, contest_id: str, _moment: float) -> None:
    contest = await work.store.get(Contest, contest_id)
    if not (contest and contest.tournament.is_signing_up) or await _begin_if_enough(work, contest):
        return
    if work.now - contest.called_at < CONFIRMED_SECONDS:  # More may still answer.
        work.store.set_timer(Timer(ROLL_CALL, contest.id), work.now + ROLL_CALL_SECONDS)


async def _begin_if_enough(work: Work, contest: Contest) -> bool:
    absent, entrants = _unconfirmed(work, contest), contest.tournament.entrants
    if len(entrants) - len(absent) < MIN_ENTRANTS:
        return False
    await work.emit(events.NotConfirmed(contest, absent))
    for entrant in absent:
        tournaments.take_out(work, contest, entrants[entrant].id)
    contest.confirmed_at = {}
    await tournaments.play_next_round(work, contest)
    return True


def _unconfirmed(work: Work, contest: Contest) -> list[int]:
    return [
        entrant
        for entrant, player in enumerate(contest.tournament.entrants)
        if contest.tournament.has_short_clock
        and work.now - contest.confirmed_at.get(player.id, 0) > CONFIRMED_SECONDS
    ]


async def _tell_of_changes(work: Work, contest: Contest, by: int) -> None:
    tournament, earlier, contest.untold_since = contest.tournament, contest.untold_since, None
    others = [at for at, player in enumerate(tournament.entrants) if player.id != by]
    work.store.put(contest)
    if others and earlier not in (None, tournament.options):
        contest.changes += 1
        await work.emit(events.OptionsChanged(contest, others))
