"""Users' requests to a tournament, with permission checks. An empty id means this chat's."""

from tgbot.chat.access import Actor, administers, check_in_group, group_of, is_here, person
from tgbot.chat.groups import defaults_of, note_access, note_listed
from tgbot.chat.profiles import Venue
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.tournaments.documents import GroupTournament, StoredTournament
from tgbot.features.tournaments.events import TournamentChanged
from tgbot.features.tournaments.rules.tournament import (
    SIGN_UP_SECONDS,
    Ending,
    Tournament,
    TournamentReason,
)
from tgbot.features.tournaments.service import rounds, sign_ups
from tgbot.features.tournaments.service.rounds import TOURNAMENT, has_entered
from tgbot.games.service.limits import new_id
from tgbot.rules.options import with_choice
from tgbot.rules.player import Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.timers import Timer


async def at_hand(work: UnitOfWork, actor: Actor) -> StoredTournament | None:
    """The group's open tournament; in private, an open one that the user entered or organises."""
    if actor.group:
        return await rounds.open_in(work, actor.group)
    return next(iter(await rounds.open_for(work, actor.user)), None)


async def find(work: UnitOfWork, actor: Actor, tournament_id: str) -> StoredTournament:
    """Load a tournament that the actor may see.

    Ids can be forged, so a group sees only its own, and a private chat only those that its user
    entered or whose group they are in.
    """
    stored = await (
        work.store.get(StoredTournament, tournament_id) if tournament_id else at_hand(work, actor)
    )
    if stored is None or (actor.group and not is_here(actor, stored.venue)):
        raise Refusal(TournamentReason.UNKNOWN_TOURNAMENT)
    if not stored.tournament.has_entered(actor.user.id):
        is_organiser = stored.tournament.organiser == actor.user.id
        await check_in_group(work, actor, stored.venue.chat, is_known=is_organiser)
    return stored


async def open_sign_up(work: UnitOfWork, actor: Actor, group_title: str) -> StoredTournament:
    """Open a tournament, and sign up its organiser if the bot can message them."""
    group = group_of(actor)
    tournament = Tournament(0 if actor.anonymous else actor.user.id, defaults_of(work, group))
    stored = StoredTournament(
        id=new_id(),
        venue=Venue(group.id, actor.thread, group_title),
        tournament=tournament,
        opened_at=int(work.now),
    )
    GroupTournament.of(group).id = stored.id
    note_access(work, group, shut_out=False)
    work.store.put(group)
    work.store.set_timer(Timer(TOURNAMENT, stored.id), work.now + SIGN_UP_SECONDS)
    if not actor.anonymous:
        note_listed(work, actor.user, group)
        if actor.user.reachable:
            tournament = tournament.with_entrant(Player(actor.user.id, actor.user.name))
            sign_ups.confirm(work, stored, actor.user.id)
    await rounds.change(work, stored, tournament)
    return stored


async def repost(work: UnitOfWork, stored: StoredTournament) -> None:
    await work.emit(TournamentChanged(stored, afresh=True))
    if stored.tournament.rounds:
        rounds.schedule_check(work, stored)


async def sign_up(work: UnitOfWork, actor: Actor, tournament_id: str) -> StoredTournament:
    """Sign the actor up or, with a short clock, confirm that an entrant is present.

    A user whom the bot cannot message is not refused, but is not signed up either.
    """
    user, stored = person(actor), await find(work, actor, tournament_id)
    tournament = stored.tournament
    tournament.check_signing_up()
    if not (tournament.has_short_clock and tournament.has_entered(user.id)):
        tournament = tournament.with_entrant(Player(user.id, user.name))
    if user.reachable:
        note_listed(work, user, await work.group(stored.venue.chat))
        sign_ups.confirm(work, stored, user.id)
        if tournament != stored.tournament:
            await rounds.change(work, stored, tournament)
        await sign_ups.begin_if_all_have_answered(work, stored)
    return stored


async def entered(work: UnitOfWork, actor: Actor, tournament_id: str) -> StoredTournament:
    """The tournament, if the actor can withdraw from it."""
    user, stored = person(actor), await find(work, actor, tournament_id)
    stored.tournament.check_not_over()
    if not stored.tournament.is_in(user.id):
        raise Refusal(TournamentReason.NOT_ENTERED)
    return stored


async def withdraw(work: UnitOfWork, actor: Actor, tournament_id: str) -> None:
    await rounds.withdraw(work, await entered(work, actor, tournament_id), actor.user.id)


async def stoppable(work: UnitOfWork, actor: Actor, tournament_id: str) -> StoredTournament:
    """The tournament, if the actor may stop it. After the start only a non-entrant admin may."""
    stored = await find(work, actor, tournament_id)
    stored.tournament.check_not_over()
    if not stored.tournament.rounds:
        await _check_organiser(actor, stored)
    elif has_entered(work, stored, actor.user.id):
        raise Refusal(TournamentReason.ENTRANT_CANNOT_STOP)
    elif not await administers(actor, stored.venue.chat):
        raise Refusal(Reason.ADMINS_ONLY)
    return stored


async def set_option(
    work: UnitOfWork, actor: Actor, tournament_id: str, name: str, word: str
) -> None:
    stored = await _in_preparation(work, actor, tournament_id)
    chosen = with_choice(stored.tournament.options, name, word)
    if chosen != stored.tournament.options:
        await sign_ups.change_options(work, stored, chosen, actor.user.id)


async def show_options(work: UnitOfWork, actor: Actor, tournament_id: str, *, shown: bool) -> None:
    stored = await _in_preparation(work, actor, tournament_id)
    stored.options_shown = shown
    await rounds.change(work, stored, stored.tournament)


async def begin(work: UnitOfWork, actor: Actor, tournament_id: str) -> bool:
    """Begin the tournament. Returns False if entrants were asked to confirm first."""
    return await sign_ups.begin(
        work, await _in_preparation(work, actor, tournament_id), actor.user.id
    )


async def stop(work: UnitOfWork, actor: Actor, tournament_id: str) -> None:
    user, stored = person(actor), await stoppable(work, actor, tournament_id)
    note_listed(work, user, await work.group(stored.venue.chat))
    await rounds.end(work, stored, Ending.STOPPED, Player(user.id, user.name))


async def _in_preparation(work: UnitOfWork, actor: Actor, tournament_id: str) -> StoredTournament:
    stored = await find(work, actor, tournament_id)
    stored.tournament.check_not_over()
    await _check_organiser(actor, stored)
    stored.tournament.check_signing_up()
    return stored


async def _check_organiser(actor: Actor, stored: StoredTournament) -> None:
    is_organiser = stored.tournament.organiser == actor.user.id
    if not (is_organiser or await administers(actor, stored.venue.chat)):
        raise Refusal(TournamentReason.ORGANISER_ONLY)
