"""Finds another lobby for someone who tries to join a group's full game or lobby."""

from tgbot.chat.access import Actor, as_guest, is_here, is_in_same_topic
from tgbot.chat.profiles import Venue
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.lobbies.service import seats
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.service.access import running_here
from tgbot.rules.cards import MAX_PLAYERS
from tgbot.rules.game import Status
from tgbot.rules.lobby import Lobby
from tgbot.rules.options import Options
from tgbot.rules.refusal import Reason, Refusal


async def just_filled_here(work: UnitOfWork, actor: Actor) -> str:
    """The id of this topic's four-player game that is still in its first round, or ""."""
    matches = await running_here(work, actor) if actor.group else []
    here = (match for match in matches if is_in_same_topic(actor, match.venue))
    return next((m.id for m in here if len(m.players) == MAX_PLAYERS > len(m.moves)), "")


async def instead_of(work: UnitOfWork, actor: Actor, game_id: str) -> StoredLobby | None:
    """The topic's open lobby or a new one, if `game_id` is full for the actor; else None."""
    full = await _full_table(work, actor, game_id)
    if full is None or (actor.group and not is_here(actor, full[0])):
        return None
    venue, options = full
    group = await work.group(venue.chat)
    for match in await work.store.get_readable(Match, group.games):
        # A double tap, whose first tap filled the next table and began its game.
        is_full_and_new = len(match.players) == MAX_PLAYERS and not match.moves
        if is_full_and_new and match.seat_of(actor.user.id) is not None:
            raise Refusal(Reason.GAME_BEGUN)
    opened = await seats.lobby_in(work, group, venue.thread)
    if opened and _has_room(opened.lobby, actor):
        return opened
    group.lobbies.pop(venue.topic, None)  # A new lobby replaces a full one.
    return await seats.open_lobby(work, group, venue, actor.user, Lobby(actor.user.id, options))


async def _full_table(work: UnitOfWork, actor: Actor, game_id: str) -> tuple[Venue, Options] | None:
    if opened := await work.store.get(StoredLobby, game_id):
        is_full = not (opened.lobby.expected or _has_room(opened.lobby, actor))
        return (opened.venue, opened.lobby.options) if opened.venue and is_full else None
    match = await work.store.get(Match, game_id)
    if not (match and match.venue and match.game.status is Status.RUNNING):
        return None
    is_left_out = len(match.players) == MAX_PLAYERS and match.seat_of(actor.user.id) is None
    return (match.venue, match.options) if is_left_out else None


def _has_room(lobby: Lobby, actor: Actor) -> bool:
    return lobby.involves(actor.user.id) or lobby.without_guest(as_guest(actor.user)).free_seats > 0
