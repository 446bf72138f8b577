"""How a tournament goes on by itself. Who may ask for what is in `tournament_requests.py`."""

import asyncio
from dataclasses import replace

from msgspec import structs

from tgbot.play import events
from tgbot.play.access import has_entered
from tgbot.play.beginnings import begin_for, new_duel
from tgbot.play.cancelling import call_off
from tgbot.play.forgetting_queue import is_being_forgotten
from tgbot.play.moves import resign_if_in
from tgbot.play.pairing import next_round
from tgbot.play.ratings import groups_listing
from tgbot.play.work import Work
from tgbot.rules.clock import MINUTE
from tgbot.rules.game import Status
from tgbot.rules.modes import Mode
from tgbot.rules.player import FORGOTTEN, Player
from tgbot.rules.tournament import SIGN_UP_SECONDS, Ending, Round, Tournament, absent_from
from tgbot.store.documents import Group, Match, User
from tgbot.store.timers import TOURNAMENT, Timer
from tgbot.store.tournaments import Contest

LOOK_AGAIN_SECONDS = 10 * MINUTE
PODIUM_TRIES, PODIUM_PAUSE_SECONDS = 48, 30 * MINUTE


async def open_in(work: Work, group: Group) -> Contest | None:
    contest = await work.store.get(Contest, group.tournament) if group.tournament else None
    return contest if contest and not contest.tournament.ending else None


async def naming(work: Work, user: User) -> list[Contest]:
    """Of their groups' latest tournaments, those that name them."""
    ids = filter(None, {group.tournament for group in await groups_listing(work, user)})
    return [
        contest
        for contest in await work.store.get_readable(Contest, ids)
        if contest.tournament.names(user.id)
    ]


async def open_for(work: Work, user: User) -> list[Contest]:
    return [contest for contest in await naming(work, user) if not contest.tournament.ending]


async def change(work: Work, contest: Contest, tournament: Tournament) -> None:
    _store(work, contest, tournament)
    await work.emit(events.TournamentChanged(contest))


async def go_on(work: Work, contest_id: str, moment: float) -> None:
    """The round is paired in the commit that takes its timer, so once and only once."""
    contest = await work.store.get(Contest, contest_id)
    if contest is None:
        return
    if contest.tournament.ending:
        await work.emit(events.PodiumOwed(contest))
        return
    if contest.tournament.is_signing_up:
        await _let_sign_up_lapse(work, contest, moment)
        return
    await _score_missed_results(work, contest)
    await _make_up_for_lost_profiles(work, contest)
    if contest.tournament.being_played:
        look_again(work, contest, LOOK_AGAIN_SECONDS)
    else:
        await play_next_round(work, contest)


async def _let_sign_up_lapse(work: Work, contest: Contest, moment: float) -> None:
    """Unless outages have taken some of its time."""
    opened = contest.opened_at = contest.opened_at or int(moment) - SIGN_UP_SECONDS
    lost = (await work.store.outages_since(opened)).seconds_between(opened, work.now)
    if (left := int(opened + SIGN_UP_SECONDS + lost - work.now)) > 0:
        work.store.put(contest)
        look_again(work, contest, left)
    else:
        await end(work, contest, Ending.NEVER_BEGUN)


def look_again(work: Work, contest: Contest, seconds: int = 0) -> None:
    work.store.set_timer(Timer(TOURNAMENT, contest.id), int(work.now) + seconds)


async def play_next_round(work: Work, contest: Contest) -> None:
    """Or end it, if there is none."""
    tournament = contest.tournament
    paired = await asyncio.to_thread(next_round, tournament, work.random)
    if paired is None:
        await end(work, contest, Ending.PLAYED_OUT)
        return
    look_again(work, contest, LOOK_AGAIN_SECONDS)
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
            look_again(work, contest)


async def end(work: Work, contest: Contest, ending: Ending, by: Player | None = None) -> None:
    work.store.clear_timer(Timer(TOURNAMENT, contest.id))
    _store(work, contest, replace(contest.tournament, ending=ending, ended_by=by))
    contest.confirmed_at, contest.forgotten = {}, []
    for match in await _running_games(work, contest):
        await call_off(work, match, [by] if by else [])
    await work.emit(events.TournamentEnded(contest))


async def podium_refused(work: Work, contest_id: str) -> None:
    """Its group may be locked for the night, and no update tells when that ends."""
    for contest in await work.store.get_readable(Contest, filter(None, [contest_id])):
        if contest.podium_refusals < PODIUM_TRIES:
            contest.podium_refusals += 1
            work.store.put(contest)
            look_again(work, contest, PODIUM_PAUSE_SECONDS)


async def withdraw(work: Work, contest: Contest, user_id: int) -> None:
    """It resigns their game. If they are not in it, nothing happens."""
    entrant = contest.tournament.entrant_of(user_id)
    if entrant is None or entrant in contest.tournament.gone or contest.tournament.ending:
        return
    take_out(work, contest, user_id)
    await work.emit(events.TournamentChanged(contest))
    own = (each.game for each in contest.tournament.being_played if entrant in each.entrants)
    for match in await work.store.get_readable(Match, own):
        await resign_if_in(work, match, user_id)


def take_out(work: Work, contest: Contest, user_id: int) -> None:
    """They are not paired again. If they organise it, the first remaining entrant takes over."""
    tournament = contest.tournament
    if (entrant := tournament.entrant_of(user_id)) is not None and not tournament.ending:
        tournament = tournament.without(entrant)
    if tournament.organiser == user_id:
        others = (tournament.entrants[entrant].id for entrant in tournament.active)
        heir = next((other for other in others if other not in (user_id, FORGOTTEN.id)), 0)
        tournament = replace(tournament, organiser=heir)
    contest.confirmed_at.pop(user_id, None)
    _store(work, contest, tournament)


async def member_left(work: Work, group: Group, user_id: int, by: int | None) -> None:
    """For `by`, see `groups.member_left`."""
    contest = await open_in(work, group)
    if contest and contest.tournament.names(user_id):
        may_be_a_rival = by != user_id and (by is None or has_entered(work, contest, by))
        if not (contest.tournament.rounds and may_be_a_rival):
            await withdraw(work, contest, user_id)
            take_out(work, contest, user_id)  # An organiser need not be an entrant.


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
        _replace_player(work, contest, user.id, Player(user.id, user.name))


async def forget(work: Work, contest: Contest, user_id: int) -> None:
    """Their name goes before anything is said. Their game is resigned with their other games."""
    tournament = contest.tournament
    if not tournament.names(user_id):
        return
    if tournament.rounds and not tournament.ending and tournament.has_entered(user_id):
        contest.forgotten.append(work.store.alias_of(user_id))
    take_out(work, contest, user_id)
    _replace_player(work, contest, user_id, FORGOTTEN)
    if not tournament.ending:
        await work.emit(events.TournamentChanged(contest))


async def _deal(
    work: Work, contest: Contest, paired: Round
) -> tuple[Round, list[tuple[list[User], Match]]]:
    tournament, with_games, duels = contest.tournament, [], []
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
        match = await asyncio.to_thread(new_duel, work, users, Mode.TOURNAMENT, tournament.options)
        match.venue, match.tournament = contest.venue, contest.id
        match.round = len(tournament.rounds) + 1
        with_games.append(replace(pairing, game=match.id))
        duels.append((users, match))
    return tuple(with_games), duels


async def _score_missed_results(work: Work, contest: Contest) -> None:
    """A game that was set aside as damaged never ends. It is nothing for both."""
    await work.store.prefetch(Match.key_of(each.game) for each in contest.tournament.being_played)
    for pairing in contest.tournament.being_played:
        match = await work.store.get(Match, pairing.game)
        if match is None or match.game.status is not Status.RUNNING:
            await change(
                work,
                contest,
                contest.tournament.with_result(pairing.game, match.game if match else None),
            )


async def _make_up_for_lost_profiles(work: Work, contest: Contest) -> None:
    """One that was set aside as damaged no longer leads here, not even for /forgetme."""
    group = await work.group(contest.venue.chat)
    if not group.tournament:
        group.tournament = contest.id
        work.store.put(group)
    for player in contest.tournament.entrants:
        if await is_being_forgotten(work, player.id) and not await work.store.get(User, player.id):
            await forget(work, contest, player.id)


async def _running_games(work: Work, contest: Contest) -> list[Match]:
    ids = (pairing.game for pairing in contest.tournament.being_played)
    matches = await work.store.get_readable(Match, ids)
    return [match for match in matches if match.game.status is Status.RUNNING]


def _replace_player(work: Work, contest: Contest, user_id: int, player: Player) -> None:
    tournament = contest.tournament
    entrants = tuple(player if old.id == user_id else old for old in tournament.entrants)
    by = (
        player if tournament.ended_by and tournament.ended_by.id == user_id else tournament.ended_by
    )
    _store(work, contest, replace(tournament, entrants=entrants, ended_by=by))


def _store(work: Work, contest: Contest, tournament: Tournament) -> None:
    contest.tournament = tournament
    work.store.put(contest)
