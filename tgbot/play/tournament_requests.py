"""What people may ask of a tournament, each with its checks. An empty id means the one at hand."""

from dataclasses import replace

from tgbot.play import groups, tournaments
from tgbot.play.access import Actor, group_of, is_here, person
from tgbot.play.events import TournamentChanged
from tgbot.play.lobbies import defaults_of
from tgbot.play.ratings import note_listed
from tgbot.play.seating import new_id
from tgbot.play.work import Work
from tgbot.rules.options import with_choice
from tgbot.rules.player import Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.tournament import MIN_ENTRANTS, SIGN_UP_SECONDS, Ending, Tournament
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
    is_known = actor.group or contest.tournament.entrant_of(actor.user.id) is not None
    if not is_known and await actor.is_outsider_to(contest.venue.chat):
        raise Refusal(Reason.NOT_IN_GROUP)
    return contest


async def open_sign_up(work: Work, actor: Actor, group_title: str) -> Contest:
    """Its organiser is signed up, if their codes can reach them."""
    group = group_of(actor)
    tournament = Tournament(0 if actor.anonymous else actor.user.id, defaults_of(work, group))
    contest = Contest(
        id=new_id(), venue=Venue(group.id, actor.thread, group_title), tournament=tournament
    )
    group.tournament = contest.id
    groups.note_access(work, group, shut_out=False)
    work.store.put(group)
    work.store.set_timer(Timer(TOURNAMENT, contest.id), work.now + SIGN_UP_SECONDS)
    if not actor.anonymous:
        note_listed(work, actor.user, group)
        if actor.user.reachable:
            tournament = tournament.with_entrant(Player(actor.user.id, actor.user.name))
    await tournaments.change(work, contest, tournament)
    return contest


async def bring_down(work: Work, contest: Contest) -> None:
    await work.emit(TournamentChanged(contest, afresh=True))
    if contest.tournament.rounds:
        tournaments.look_again(work, contest)


async def sign_up(work: Work, actor: Actor, contest_id: str) -> Contest:
    """Someone whom their codes could not reach is not refused, but is not signed up either."""
    user, contest = person(actor), await find(work, actor, contest_id)
    with_them = contest.tournament.with_entrant(Player(user.id, user.name))
    if user.reachable:
        note_listed(work, user, await work.group(contest.venue.chat))
        await tournaments.change(work, contest, with_them)
    return contest


async def entered(work: Work, actor: Actor, contest_id: str) -> Contest:
    """One that the actor could withdraw from."""
    user, contest = person(actor), await find(work, actor, contest_id)
    contest.tournament.check_not_over()
    if contest.tournament.entrant_of(user.id) not in contest.tournament.active:
        raise Refusal(Reason.NOT_ENTERED)
    return contest


async def withdraw(work: Work, actor: Actor, contest_id: str) -> None:
    await tournaments.withdraw(work, await entered(work, actor, contest_id), actor.user.id)


async def organised(work: Work, actor: Actor, contest_id: str) -> Contest:
    """One that is not over, for its organiser or an admin."""
    contest = await find(work, actor, contest_id)
    contest.tournament.check_not_over()
    if contest.tournament.organiser != actor.user.id and not await (
        actor.is_admin() if actor.group else actor.is_admin_of(contest.venue.chat)
    ):
        raise Refusal(Reason.ORGANISER_ONLY)
    return contest


async def set_option(work: Work, actor: Actor, contest_id: str, name: str, word: str) -> None:
    contest = await _in_preparation(work, actor, contest_id)
    chosen = with_choice(contest.tournament.options, name, word)
    if chosen != contest.tournament.options:
        await tournaments.change(work, contest, replace(contest.tournament, options=chosen))


async def show_options(work: Work, actor: Actor, contest_id: str, *, shown: bool) -> None:
    contest = await _in_preparation(work, actor, contest_id)
    contest.options_shown = shown
    await tournaments.change(work, contest, contest.tournament)


async def begin(work: Work, actor: Actor, contest_id: str) -> None:
    contest = await _in_preparation(work, actor, contest_id)
    if len(contest.tournament.entrants) < MIN_ENTRANTS:
        raise Refusal(Reason.TOO_FEW_ENTRANTS)
    await tournaments.play_next_round(work, contest)


async def stop(work: Work, actor: Actor, contest_id: str) -> None:
    user, contest = person(actor), await organised(work, actor, contest_id)
    await tournaments.end(work, contest, Ending.STOPPED, Player(user.id, user.name))


async def _in_preparation(work: Work, actor: Actor, contest_id: str) -> Contest:
    contest = await organised(work, actor, contest_id)
    contest.tournament.check_signing_up()
    return contest
