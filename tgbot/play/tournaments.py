"""How a tournament goes on by itself. Who may ask for what is in `tournament_requests.py`."""

import asyncio
from dataclasses import replace

from msgspec import structs

from tgbot.play import events
from tgbot.play.beginnings import begin_for, new_duel
from tgbot.play.cancelling import call_off
from tgbot.play.moves import resign_if_in
from tgbot.play.pairing import next_round
from tgbot.play.ratings import groups_listing
from tgbot.play.work import Work
from tgbot.rules.game import Status
from tgbot.rules.modes import Mode
from tgbot.rules.player import FORGOTTEN, Player
from tgbot.rules.tournament import Ending, Round, Tournament, absent_from
from tgbot.store.documents import Group, Match, User
from tgbot.store.timers import TOURNAMENT, Timer
from tgbot.store.tournaments import Contest


async def latest_of(work: Work, group: Group) -> Contest | None:
    found = await work.store.get_readable(Contest, filter(None, [group.tournament]))
    return found[0] if found else None


async def open_in(work: Work, group: Group) -> Contest | None:
    contest = await latest_of(work, group)
    return contest if contest and not contest.tournament.ending else None


async def naming(work: Work, user: User) -> list[Contest]:
    """The stored ones that they have entered or organise."""
    ids = filter(None, {group.tournament for group in await groups_listing(work, user)})
    return [
        contest
        for contest in await work.store.get_readable(Contest, ids)
        if contest.tournament.organiser == user.id
        or contest.tournament.entrant_of(user.id) is not None
    ]


async def change(work: Work, contest: Contest, tournament: Tournament) -> None:
    _store(work, contest, tournament)
    await work.emit(events.TournamentChanged(contest))


async def go_on(work: Work, contest_id: str, _moment: float) -> None:
    """The round is paired in the commit that takes its timer, so once and only once."""
    contest = await work.store.get(Contest, contest_id)
    if contest is None or contest.tournament.ending or contest.tournament.being_played:
        return
    if contest.tournament.is_signing_up:
        await end(work, contest, Ending.NEVER_BEGUN)
    else:
        await play_next_round(work, contest)


async def play_next_round(work: Work, contest: Contest) -> None:
    """Or end it, if there is none."""
    tournament = contest.tournament
    paired = await asyncio.to_thread(next_round, tournament, work.random)
    if paired is None:
        await end(work, contest, Ending.PLAYED_OUT)
        return
    work.store.clear_timer(Timer(TOURNAMENT, contest.id))
    with_games, duels = await _deal(work, contest, paired)
    _store(work, contest, replace(tournament, rounds=(*tournament.rounds, with_games)))
    await work.emit(events.RoundPaired(contest))
    for users, match in duels:
        await begin_for(work, users, match)
        await asyncio.sleep(0)  # A large round must not hold up other chats.


async def count_result(work: Work, event: events.Ended) -> None:
    match = event.match
    for contest in await work.store.get_readable(Contest, filter(None, [match.tournament])):
        before = contest.tournament
        pairing = next((each for each in before.being_played if each.game == match.id), None)
        if pairing is None:
            return
        _store(work, contest, before.with_result(match.id, match.game))
        if before.ending:  # It is being stopped.
            return
        for entrant in (pairing.entrants[seat] for seat in absent_from(match.game)):
            contest.tournament = contest.tournament.without(entrant)
            await work.emit(events.DroppedForAbsence(contest, entrant))
        await work.emit(events.TournamentChanged(contest))
        if not contest.tournament.being_played:
            # In a commit of its own, so that this move neither waits for it nor fails with it.
            work.store.set_timer(Timer(TOURNAMENT, contest.id), int(work.now))


async def end(work: Work, contest: Contest, ending: Ending, by: Player | None = None) -> None:
    work.store.clear_timer(Timer(TOURNAMENT, contest.id))
    _store(work, contest, replace(contest.tournament, ending=ending))
    for match in await _running_games(work, contest):
        await call_off(work, match, [by] if by else [])
        if by:
            work.store.remember_played(by.id, match.id)  # It names them now.
    await work.emit(events.TournamentEnded(contest))


async def withdraw(work: Work, contest: Contest, user_id: int) -> None:
    """It resigns their game. If they are not in it, nothing happens."""
    entrant = contest.tournament.entrant_of(user_id)
    if entrant is None or entrant in contest.tournament.gone or contest.tournament.ending:
        return
    await change(work, contest, contest.tournament.without(entrant))
    own = (each.game for each in contest.tournament.being_played if entrant in each.entrants)
    for match in await work.store.get_readable(Match, own):
        await resign_if_in(work, match, user_id)


async def member_left(work: Work, group: Group, user_id: int) -> None:
    if contest := await open_in(work, group):
        await _leave_for_good(work, contest, user_id)


async def follow_upgrade(work: Work, group: Group) -> None:
    if contest := await open_in(work, group):
        contest.venue = structs.replace(contest.venue, chat=group.id)
        for match in await _running_games(work, contest):
            match.venue = contest.venue
            work.store.put(match)
        await change(work, contest, contest.tournament)


async def lose_touch(work: Work, user: User) -> None:
    """Once it has begun, the clock decides: they may be back in time."""
    for contest in await naming(work, user):
        if contest.tournament.is_signing_up:
            await withdraw(work, contest, user.id)


async def rename(work: Work, user: User) -> None:
    for contest in await naming(work, user):
        _replace_entrant(work, contest, user.id, Player(user.id, user.name))


async def forget(work: Work, user: User) -> None:
    for contest in await naming(work, user):
        await _leave_for_good(work, contest, user.id)
        _replace_entrant(work, contest, user.id, FORGOTTEN)
        if not contest.tournament.ending:
            await work.emit(events.TournamentChanged(contest))


async def _deal(
    work: Work, contest: Contest, paired: Round
) -> tuple[Round, list[tuple[list[User], Match]]]:
    tournament, with_games, duels = contest.tournament, [], []
    known = {user.id: user for user in await work.people_in(tournament.entrants)}
    for pairing in paired:
        if pairing.is_bye:
            with_games.append(pairing)
            continue
        players = (tournament.entrants[entrant] for entrant in pairing.entrants)
        users = [known.get(p.id) or User(id=p.id, name=p.name) for p in players]
        match = await asyncio.to_thread(new_duel, work, users, Mode.TOURNAMENT, tournament.options)
        match.venue, match.tournament = contest.venue, contest.id
        match.round = len(tournament.rounds) + 1
        with_games.append(replace(pairing, game=match.id))
        duels.append((users, match))
    return tuple(with_games), duels


async def _running_games(work: Work, contest: Contest) -> list[Match]:
    ids = (pairing.game for pairing in contest.tournament.being_played)
    matches = await work.store.get_readable(Match, ids)
    return [match for match in matches if match.game.status is Status.RUNNING]


async def _leave_for_good(work: Work, contest: Contest, user_id: int) -> None:
    await withdraw(work, contest, user_id)
    tournament = contest.tournament
    if tournament.organiser == user_id:
        others = (tournament.entrants[entrant].id for entrant in tournament.active)
        heir = next((other for other in others if other != user_id), 0)
        _store(work, contest, replace(tournament, organiser=heir))
        if tournament.is_signing_up:
            await work.emit(events.TournamentChanged(contest))


def _replace_entrant(work: Work, contest: Contest, user_id: int, player: Player) -> None:
    entrants = tuple(player if old.id == user_id else old for old in contest.tournament.entrants)
    _store(work, contest, replace(contest.tournament, entrants=entrants))


def _store(work: Work, contest: Contest, tournament: Tournament) -> None:
    contest.tournament = tournament
    work.store.put(contest)
