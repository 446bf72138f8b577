"""Updating a user's games when the user is renamed, forgotten, unreachable or back again."""

from tgbot.chat.events import UserForgotten, UserReachable, UserRenamed, UserUnreachable
from tgbot.chat.forgetting_queue import queue_of, spare
from tgbot.chat.groups import note_listed
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.events import Dealt, PlayerReturned, PlayerUnreachable
from tgbot.games.service.moves import make_move
from tgbot.rules.game import Status
from tgbot.rules.moves import Resign
from tgbot.rules.player import Player
from tgbot.rules.rating import ForgottenPlayer
from tgbot.store.search import Wanted


async def note_dealt(work: UnitOfWork, event: Dealt) -> None:
    """Record where the game names its players, for a later rename or /forgetme."""
    match = event.match
    for player in match.players:
        await spare(work, player.id, match.id)
    if match.venue:
        for user in await work.people_in(match.players):
            note_listed(work, user, await work.group(match.venue.chat))


async def rename(work: UnitOfWork, event: UserRenamed) -> None:
    renamed = Player(event.user.id, event.user.name)
    for match in await work.store.get_readable(Match, event.user.games):
        match.players = tuple(renamed if old.id == renamed.id else old for old in match.players)
        work.store.put(match)


async def became_reachable(work: UnitOfWork, event: UserReachable) -> None:
    for match, seat in await seats_of(work, event.user):
        await work.emit(PlayerReturned(match, seat))


async def became_unreachable(work: UnitOfWork, event: UserUnreachable) -> None:
    for match, seat in await seats_of(work, event.user):
        if seat not in match.game.out:
            await work.emit(PlayerUnreachable(match, seat))


async def seats_of(work: UnitOfWork, user: User) -> list[tuple[Match, int]]:
    matches = await work.store.get_readable(Match, user.games)
    return [(match, seat) for match in matches if (seat := match.seat_of(user.id)) is not None]


async def keep_aliases(work: UnitOfWork, event: UserForgotten) -> None:
    """Keep a hash of the user's id in their rated games, which must count against daily limits."""
    for match, seat in await seats_of(work, event.user):
        if match.traits.rated:
            alias = work.store.alias_of(event.user.id)
            match.scoring.forgotten_seats[seat] = ForgottenPlayer(alias, {})
            work.store.put(match)


async def game_ids(work: UnitOfWork, user: User) -> list[str]:
    """The games and lobbies that are known to name the user."""
    since_return = (await queue_of(work)).new_games.get(user.id, ())
    return [*user.games, *user.invited_to, user.last_game, *since_return]


async def forget(work: UnitOfWork, match: Match, wanted: Wanted) -> None:
    seat, before = match.seat_of(wanted.id), match.encode()
    match.make_anonymous(wanted.id)
    if match.encode() == before and wanted.id not in match.vote.voters:
        return
    work.store.put(match)
    if seat is not None and seat in match.game.remaining and match.game.status is Status.RUNNING:
        await make_move(work, match, Resign(seat))
    # Remove the vote last: the resignation must see it, to end a vote that had no other voter.
    match.vote.voters = [voter for voter in match.vote.voters if voter != wanted.id]
