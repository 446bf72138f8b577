"""Updates a tournament when an entrant or its group changes: renames, departures, upgrades."""

from msgspec.structs import replace

from tgbot.chat.events import (
    GroupBanned,
    GroupUpgraded,
    MemberLeft,
    UserBanned,
    UserRenamed,
    UserUnreachable,
)
from tgbot.chat.groups import relist_users
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.tournaments.documents import GroupTournament, StoredTournament, TournamentMatch
from tgbot.features.tournaments.rules.tournament import Ending
from tgbot.features.tournaments.service import rounds
from tgbot.games.events import StakeAsked, UnlistedGamesAsked
from tgbot.rules.player import Player
from tgbot.store.search import Wanted


async def member_left(work: UnitOfWork, event: MemberLeft) -> None:
    """Withdraw a member who left, unless play has begun and a rival may have removed them."""
    stored, user_id, by = await rounds.open_in(work, event.group), event.user_id, event.by
    if stored and stored.tournament.names(user_id):
        may_be_a_rival = by != user_id and (by is None or rounds.has_entered(work, stored, by))
        if not (stored.tournament.rounds and may_be_a_rival):
            await rounds.withdraw(work, stored, user_id)
            rounds.take_out(work, stored, user_id)  # An organiser need not be an entrant.


async def follow_upgrade(work: UnitOfWork, event: GroupUpgraded) -> None:
    group, early = event.group, GroupTournament.of(event.early).id
    stored = await rounds.open_in(work, group)
    if stored is None:
        GroupTournament.of(group).id = early or GroupTournament.of(group).id
        return
    if second := await rounds.open_in(work, event.early):
        await rounds.end(work, second, Ending.STOPPED)
    stored.venue = replace(stored.venue, chat=group.id)
    for match in await rounds.running_games(work, stored):
        match.venue = stored.venue
        work.store.put(match)
    await rounds.change(work, stored, stored.tournament)


async def became_unreachable(work: UnitOfWork, event: UserUnreachable) -> None:
    """Drop the user from sign-ups. Running tournaments keep them, as they may return in time."""
    for stored in await rounds.naming(work, event.user):
        if stored.tournament.is_signing_up:
            await rounds.withdraw(work, stored, event.user.id)


async def rename(work: UnitOfWork, event: UserRenamed) -> None:
    user = event.user
    for stored in await rounds.naming(work, user):
        rounds.replace_player(work, stored, user.id, Player(user.id, user.name))


async def forget(work: UnitOfWork, stored: StoredTournament, wanted: Wanted) -> None:
    await rounds.forget(work, stored, wanted.id)


async def note_stake(work: UnitOfWork, asked: StakeAsked) -> None:
    """Every entrant has a stake in every game of the tournament."""
    if isinstance(match := asked.match, TournamentMatch):
        for stored in await work.store.get_readable(StoredTournament, [match.tournament]):
            if rounds.has_entered(work, stored, asked.user_id):
                asked.stakes.append(stored.key)


async def repair(work: UnitOfWork, stored: StoredTournament) -> list[str]:
    if stored.tournament.ending:
        return []
    group, troubles = await work.group(stored.venue.chat), []
    if not GroupTournament.of(group).id:
        GroupTournament.of(group).id = stored.id
        work.store.put(group)
        troubles.append(f"is not listed by {group.key}")
    return troubles + await relist_users(work, group, (p.id for p in stored.tournament.entrants))


async def add_games(work: UnitOfWork, asked: UnlistedGamesAsked) -> None:
    if stored := await rounds.open_in(work, asked.group):
        asked.matches.extend(await rounds.running_games(work, stored))


async def user_banned(work: UnitOfWork, event: UserBanned) -> None:
    for stored in await rounds.open_for(work, event.user):
        await rounds.withdraw(work, stored, event.user.id)
        rounds.take_out(work, stored, event.user.id)  # An organiser need not be an entrant.


async def group_banned(work: UnitOfWork, event: GroupBanned) -> None:
    if stored := await rounds.open_in(work, event.group):
        await rounds.end(work, stored, Ending.STOPPED)
