"""Runs a tournament: rounds, results, withdrawals. Permission checks are in `requests.py`."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tgbot.chat.events import PostRefused
from tgbot.chat.forgetting_queue import is_being_forgotten
from tgbot.chat.groups import groups_listing
from tgbot.chat.profiles import Group, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.tournaments.documents import GroupTournament, StoredTournament, TournamentMatch
from tgbot.features.tournaments.events import (
    DroppedForAbsence,
    PodiumRetryDue,
    RoundPaired,
    TournamentChanged,
    TournamentEnded,
)
from tgbot.features.tournaments.rules.pairing import next_round
from tgbot.features.tournaments.rules.tournament import (
    SIGN_UP_SECONDS,
    Ending,
    Round,
    Tournament,
    absent_from,
)
from tgbot.games import events
from tgbot.games.documents.match import Match
from tgbot.games.service.cancelling import cancel_game
from tgbot.games.service.dealing import begin_for, new_duel
from tgbot.games.service.moves import resign_if_in
from tgbot.rules.clock import MINUTE
from tgbot.rules.game import Status
from tgbot.rules.player import FORGOTTEN, Player
from tgbot.store.timers import Timer

TOURNAMENT = "tournament"
"""The timer that starts the next round, expires a sign-up, or retries the podium message."""


LOOK_AGAIN_SECONDS = 10 * MINUTE

PODIUM_TRIES, PODIUM_PAUSE_SECONDS = 48, 30 * MINUTE


def has_entered(work: UnitOfWork, stored: StoredTournament, user_id: int) -> bool:
    """Whether the user entered, even if they withdrew or used /forgetme after the start."""
    was_forgotten = work.store.alias_of(user_id) in stored.forgotten
    return was_forgotten or stored.tournament.has_entered(user_id)


async def open_in(work: UnitOfWork, group: Group) -> StoredTournament | None:
    latest = GroupTournament.of(group).id
    stored = await work.store.get(StoredTournament, latest) if latest else None
    return stored if stored and not stored.tournament.ending else None


async def ids_for(work: UnitOfWork, user: User) -> set[str]:
    """The id of the latest tournament in each of the user's groups."""
    return {GroupTournament.of(group).id for group in await groups_listing(work, user)} - {""}


async def naming(work: UnitOfWork, user: User) -> list[StoredTournament]:
    """The latest tournaments of the user's groups that they entered, organise or stopped."""
    ids = await ids_for(work, user)
    return [
        stored
        for stored in await work.store.get_readable(StoredTournament, ids)
        if stored.tournament.names(user.id)
    ]


async def open_for(work: UnitOfWork, user: User) -> list[StoredTournament]:
    return [stored for stored in await naming(work, user) if not stored.tournament.ending]


async def change(work: UnitOfWork, stored: StoredTournament, tournament: Tournament) -> None:
    _store(work, stored, tournament)
    await work.emit(TournamentChanged(stored))


async def on_timer(work: UnitOfWork, tournament_id: str, moment: float) -> None:
    """Run the tournament's timer. A round is paired in the commit that clears it, so only once."""
    stored = await work.store.get(StoredTournament, tournament_id)
    if stored is None:
        return
    if stored.tournament.ending:
        await work.emit(PodiumRetryDue(stored))
        return
    if stored.tournament.is_signing_up:
        await _let_sign_up_lapse(work, stored, moment)
        return
    await _score_missed_results(work, stored)
    await _make_up_for_lost_profiles(work, stored)
    if stored.tournament.being_played:
        schedule_check(work, stored, LOOK_AGAIN_SECONDS)
    else:
        await play_next_round(work, stored)


def schedule_check(work: UnitOfWork, stored: StoredTournament, seconds: int = 0) -> None:
    work.store.set_timer(Timer(TOURNAMENT, stored.id), int(work.now) + seconds)


async def play_next_round(work: UnitOfWork, stored: StoredTournament) -> None:
    """Pair and deal the next round, or end the tournament if there is none."""
    tournament = stored.tournament
    paired = await asyncio.to_thread(next_round, tournament, work.random)
    if paired is None:
        await end(work, stored, Ending.PLAYED_OUT)
        return
    schedule_check(work, stored, LOOK_AGAIN_SECONDS)
    with_games, duels = await _deal(work, stored, paired)
    _store(work, stored, replace(tournament, rounds=(*tournament.rounds, with_games)))
    await work.emit(RoundPaired(stored))
    for users, match in duels:
        await begin_for(work, users, match)
        await asyncio.sleep(0)  # A large round must not hold up other chats.


async def count_result(work: UnitOfWork, event: events.GameEnded) -> None:
    match = event.match
    if not isinstance(match, TournamentMatch):
        return
    for stored in await work.store.get_readable(StoredTournament, [match.tournament]):
        before = stored.tournament
        pairing = next((each for each in before.being_played if each.game == match.id), None)
        if pairing is None:
            return
        _store(work, stored, before.with_result(match.id, match.game))
        if before.ending:  # The tournament is being stopped.
            return
        for entrant in (pairing.entrants[seat] for seat in absent_from(match.game)):
            stored.tournament = stored.tournament.without(entrant)
            await work.emit(DroppedForAbsence(stored, entrant))
        await work.emit(TournamentChanged(stored))
        if not stored.tournament.being_played:
            # Pair in a separate commit, so that this move neither waits for it nor fails with it.
            schedule_check(work, stored)


async def end(
    work: UnitOfWork, stored: StoredTournament, ending: Ending, by: Player | None = None
) -> None:
    work.store.clear_timer(Timer(TOURNAMENT, stored.id))
    _store(work, stored, replace(stored.tournament, ending=ending, ended_by=by))
    stored.confirmed_at, stored.forgotten = {}, []
    for match in await running_games(work, stored):
        await cancel_game(work, match, [by] if by else [])
    await work.emit(TournamentEnded(stored))


async def podium_refused(work: UnitOfWork, event: PostRefused) -> None:
    """Retry the podium later: admins may lock a group overnight, and no update says when."""
    for stored in await work.store.get_readable(StoredTournament, filter(None, [event.post.game])):
        if stored.podium_refusals < PODIUM_TRIES:
            stored.podium_refusals += 1
            work.store.put(stored)
            schedule_check(work, stored, PODIUM_PAUSE_SECONDS)


async def withdraw(work: UnitOfWork, stored: StoredTournament, user_id: int) -> None:
    """Withdraw an entrant and resign their running game. Does nothing if they are not active."""
    entrant = stored.tournament.entrant_of(user_id)
    if entrant is None or entrant in stored.tournament.gone or stored.tournament.ending:
        return
    take_out(work, stored, user_id)
    await work.emit(TournamentChanged(stored))
    own = (each.game for each in stored.tournament.being_played if entrant in each.entrants)
    for match in await work.store.get_readable(Match, own):
        await resign_if_in(work, match, user_id)


def take_out(work: UnitOfWork, stored: StoredTournament, user_id: int) -> None:
    """Stop pairing the user. If they are the organiser, the first remaining entrant takes over."""
    tournament = stored.tournament
    if (entrant := tournament.entrant_of(user_id)) is not None and not tournament.ending:
        tournament = tournament.without(entrant)
    if tournament.organiser == user_id:
        others = (tournament.entrants[entrant].id for entrant in tournament.active)
        heir = next((other for other in others if other not in (user_id, FORGOTTEN.id)), 0)
        tournament = replace(tournament, organiser=heir)
    stored.confirmed_at.pop(user_id, None)
    _store(work, stored, tournament)


async def forget(work: UnitOfWork, stored: StoredTournament, user_id: int) -> None:
    """Anonymise the user before anything is announced. Their game is resigned with their others."""
    tournament = stored.tournament
    if not tournament.names(user_id):
        return
    if tournament.rounds and not tournament.ending and tournament.has_entered(user_id):
        stored.forgotten.append(work.store.alias_of(user_id))
    take_out(work, stored, user_id)
    replace_player(work, stored, user_id, FORGOTTEN)
    if not tournament.ending:
        await work.emit(TournamentChanged(stored))


async def _let_sign_up_lapse(work: UnitOfWork, stored: StoredTournament, moment: float) -> None:
    """End an expired sign-up, or extend it by the time that outages took."""
    opened = stored.opened_at = stored.opened_at or int(moment) - SIGN_UP_SECONDS
    lost = (await work.store.outages_since(opened)).seconds_between(opened, work.now)
    if (left := int(opened + SIGN_UP_SECONDS + lost - work.now)) > 0:
        work.store.put(stored)
        schedule_check(work, stored, left)
    else:
        await end(work, stored, Ending.NEVER_BEGUN)


async def _deal(
    work: UnitOfWork, stored: StoredTournament, paired: Round
) -> tuple[Round, list[tuple[list[User], TournamentMatch]]]:
    tournament, with_games, duels = stored.tournament, [], []
    await work.store.prefetch(User.key_of(player.id) for player in tournament.entrants)
    for pairing in paired:
        if pairing.is_bye:
            with_games.append(pairing)
            continue
        players = (tournament.entrants[entrant] for entrant in pairing.entrants)
        # A profile that was set aside as damaged must not cost its owner the tournament.
        users = [
            await work.store.get(User, p.id) or User(id=p.id, name=p.name, reachable=True)
            for p in players
        ]
        place = {"tournament": stored.id, "round": len(tournament.rounds) + 1}
        deal = partial(new_duel, work, TournamentMatch, users, tournament.options, **place)
        match = await asyncio.to_thread(deal)
        match.venue = stored.venue
        with_games.append(replace(pairing, game=match.id))
        duels.append((users, match))
    return tuple(with_games), duels


async def _score_missed_results(work: UnitOfWork, stored: StoredTournament) -> None:
    """Score the games whose end was missed. One set aside as damaged scores 0 for both players."""
    await work.store.prefetch(Match.key_of(each.game) for each in stored.tournament.being_played)
    for pairing in stored.tournament.being_played:
        match = await work.store.get(Match, pairing.game)
        if match is None or match.game.status is not Status.RUNNING:
            await change(
                work,
                stored,
                stored.tournament.with_result(pairing.game, match.game if match else None),
            )


async def _make_up_for_lost_profiles(work: UnitOfWork, stored: StoredTournament) -> None:
    """Make up for profiles set aside as damaged, which no longer point to this tournament.

    Restore the group's link to it, and forget the entrants whose /forgetme could not find it.
    """
    group = await work.group(stored.venue.chat)
    if not GroupTournament.of(group).id:
        GroupTournament.of(group).id = stored.id
        work.store.put(group)
    for player in stored.tournament.entrants:
        if await is_being_forgotten(work, player.id) and not await work.store.get(User, player.id):
            await forget(work, stored, player.id)


async def running_games(work: UnitOfWork, stored: StoredTournament) -> list[Match]:
    ids = (pairing.game for pairing in stored.tournament.being_played)
    matches = await work.store.get_readable(Match, ids)
    return [match for match in matches if match.game.status is Status.RUNNING]


def replace_player(
    work: UnitOfWork, stored: StoredTournament, user_id: int, player: Player
) -> None:
    tournament = stored.tournament
    entrants = tuple(player if old.id == user_id else old for old in tournament.entrants)
    by = (
        player if tournament.ended_by and tournament.ended_by.id == user_id else tournament.ended_by
    )
    _store(work, stored, replace(tournament, entrants=entrants, ended_by=by))


def _store(work: UnitOfWork, stored: StoredTournament, tournament: Tournament) -> None:
    stored.tournament = tournament
    work.store.put(stored)


def timers_of(work: UnitOfWork, stored: StoredTournament) -> Iterator[tuple[Timer, float]]:
    if not stored.tournament.ending:
        wait = SIGN_UP_SECONDS if stored.tournament.is_signing_up else 0
        yield Timer(TOURNAMENT, stored.id), work.now + wait
