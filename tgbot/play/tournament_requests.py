"""What people may ask of a tournament, each with its checks. An empty id means the one at hand."""

from tgbot.play import groups, sign_ups, tournaments
from tgbot.play.access import (
    Actor,
    administers,
    check_in_group,
    group_of,
    has_entered,
    is_here,
    person,
)
from tgbot.play.events import TournamentChanged
from tgbot.play.lobbies import defaults_of
from tgbot.play.ratings import note_listed
from tgbot.play.seating import new_id
from tgbot.play.work import Work
from tgbot.rules.options import with_choice
from tgbot.rules.player import Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.tournament import SIGN_UP_SECONDS, Ending, Tournament
from tgbot.store.documents import Venue
from tgbot.store.timers import TOURNAMENT, Timer
from tgbot.store.tournaments import Contest


async def at_hand(work: Work, actor: Actor) -> Contest | None:
    """The group's open one; in private, an open one that the user has to do with."""
    if actor.group:
        return await tournaments.open_in(work, actor.group)
    return next(iter(await tournaments.open_for(work, actor.user)), None)


async def find(work: Work, actor: Actor, contest_id: str) -> Contest:
    """Ids can be forged, so a group sees only its own, and a private chat its owner's groups'."""
    contest = await (work.store.get(Contest, contest_id) if contest_id else at_hand(work, actor))
    if contest is None or (actor.group and not is_here(actor, contest.venue)):
        raise Refusal(Reason.UNKNOWN_TOURNAMENT)
    if not contest.tournament.has_entered(actor.user.id):
        is_organiser = contest.tournament.organiser == actor.user.id
        await check_in_group(work, actor, contest.venue.chat, is_known=is_organiser)
    return contest


async def open_sign_up(work: Work, actor: Actor, group_title: str) -> Contest:
    """Its organiser is signed up, if their codes can reach them."""
    group = group_of(actor)
    tournament = Tournament(0 if actor.anonymous else actor.user.id, defaults_of(work, group))
    contest = Contest(
        id=new_id(),
        venue=Venue(group.id, actor.thread, group_title),
        tournament=tournament,
        opened_at=int(work.now),
    )
    group.tournament = contest.id
    groups.note_access(work, group, shut_out=False)
    work.store.put(group)
    work.store.set_timer(Timer(TOURNAMENT, contest.id), work.now + SIGN_UP_SECONDS)
    if not actor.anonymous:
        note_listed(work, actor.user, group)
        if actor.user.reachable:
            tournament = tournament.with_entrant(Player(actor.user.id, actor.user.name))
            sign_ups.confirm(work, contest, actor.user.id)
    await tournaments.change(work, contest, tournament)
    return contest


async def bring_down(work: Work, contest: Contest) -> None:
    await work.emit(TournamentChanged(contest, afresh=True))
    if contest.tournament.rounds:
        tournaments.look_again(work, contest)


async def sign_up(work: Work, actor: Actor, contest_id: str) -> Contest:
    """Or, with a short clock, confirm. Someone whom their codes could not reach is not refused,
    but is not signed up either.
    """
    user, contest = person(actor), await find(work, actor, contest_id)
    tournament = contest.tournament
    tournament.check_signing_up()
    if not (tournament.has_short_clock and tournament.has_entered(user.id)):
        tournament = tournament.with_entrant(Player(user.id, user.name))
    if user.reachable:
        note_listed(work, user, await work.group(contest.venue.chat))
        sign_ups.confirm(work, contest, user.id)
        if tournament != contest.tournament:
            await tournaments.change(work, contest, tournament)
        await sign_ups.begin_if_all_have_answered(work, contest)
    return contest


async def entered(work: Work, actor: Actor, contest_id: str) -> Contest:
    """One that the actor could withdraw from."""
    user, contest = person(actor), await find(work, actor, contest_id)
    contest.tournament.check_not_over()
    if not contest.tournament.is_in(user.id):
        raise Refusal(Reason.NOT_ENTERED)
    return contest


async def withdraw(work: Work, actor: Actor, contest_id: str) -> None:
    await tournaments.withdraw(work, await entered(work, actor, contest_id), actor.user.id)


async def stoppable(work: Work, actor: Actor, contest_id: str) -> Contest:
    """Once it has begun, only an admin who has nothing to gain by it can stop it."""
    contest = await find(work, actor, contest_id)
    contest.tournament.check_not_over()
    if not contest.tournament.rounds:
        await _check_organiser(actor, contest)
    elif has_entered(work, contest, actor.user.id):
        raise Refusal(Reason.ENTRANT_CANNOT_STOP)
    elif not await administers(actor, contest.venue.chat):
        raise Refusal(Reason.ADMINS_ONLY)
    return contest


async def set_option(work: Work, actor: Actor, contest_id: str, name: str, word: str) -> None:
    contest = await _in_preparation(work, actor, contest_id)
    chosen = with_choice(contest.tournament.options, name, word)
    if chosen != contest.tournament.options:
        await sign_ups.change_options(work, contest, chosen, actor.user.id)


async def show_options(work: Work, actor: Actor, contest_id: str, *, shown: bool) -> None:
    contest = await _in_preparation(work, actor, contest_id)
    contest.options_shown = shown
    await tournaments.change(work, contest, contest.tournament)


async def begin(work: Work, actor: Actor, contest_id: str) -> bool:
    """False if entrants have first been asked to confirm."""
    return await sign_ups.begin(work, await _in_preparation(work, actor, contest_id), actor.user.id)


async def stop(work: Work, actor: Actor, contest_id: str) -> None:
    user, contest = person(actor), await stoppable(work, actor, contest_id)
    note_listed(work, user, await work.group(contest.venue.chat))
    await tournaments.end(work, contest, Ending.STOPPED, Player(user.id, user.name))


async def _in_preparation(work: Work, actor: Actor, contest_id: str) -> Contest:
    contest = await find(work, actor, contest_id)
    contest.tournament.check_not_over()
    await _check_organiser(actor, contest)
    contest.tournament.check_signing_up()
    return contest


async def _check_organiser(actor: Actor, contest: Contest) -> None:
    is_organiser = contest.tournament.organiser == actor.user.id
    if not (is_organiser or await administers(actor, contest.venue.chat)):
        raise Refusal(Reason.ORGANISER_ONLY)
