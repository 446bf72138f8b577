"""Users' requests to a lobby, with permission checks. An empty id means this chat's lobby."""

from collections.abc import Sequence
from dataclasses import replace

from tgbot.chat.access import Actor, as_guest, check_in_group, is_here, person, profile_of_chat
from tgbot.chat.groups import defaults_of, note_access
from tgbot.chat.profiles import Venue
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.lobbies.documents import Rematch
from tgbot.features.lobbies.events import JoiningFromPrivate, LobbyChanged, RematchOffered
from tgbot.features.lobbies.rules import Closing, LobbyReason
from tgbot.features.lobbies.service import next_table, seats
from tgbot.features.lobbies.service.rematches import rematch_lobby
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.service.access import lobbies_here, running_here, seat_in, visible_match
from tgbot.games.service.limits import count_for_opener
from tgbot.rules.cards import MAX_PLAYERS
from tgbot.rules.game import Status
from tgbot.rules.lobby import Guest, Lobby
from tgbot.rules.options import with_choice
from tgbot.rules.player import Level, Player
from tgbot.rules.refusal import Reason, Refusal


async def find(
    work: UnitOfWork, actor: Actor, game_id: str, *, to_join: bool = False
) -> StoredLobby:
    if game_id:
        opened = await _load(work, game_id)
        if actor.group and not is_here(actor, opened.venue):
            raise Refusal(Reason.UNKNOWN_GAME)
        return opened

    def likelihood(opened: StoredLobby) -> tuple[bool, ...]:
        lobby, user_id = opened.lobby, actor.user.id
        is_possible = lobby.seats(user_id) is not to_join
        return is_possible, lobby.involves(user_id), not lobby.expected, opened.venue is None

    if here := await lobbies_here(work, actor):
        return max(reversed(here), key=likelihood)
    is_playing = any(m.seat_of(actor.user.id) is not None for m in await running_here(work, actor))
    raise Refusal(Reason.GAME_BEGUN if is_playing else LobbyReason.NO_LOBBY)


async def open_here(work: UnitOfWork, actor: Actor) -> StoredLobby | None:
    return await seats.lobby_in(work, profile_of_chat(actor), actor.thread)


async def new_game(
    work: UnitOfWork, actor: Actor, group_title: str, guests: Sequence[Guest] = ()
) -> StoredLobby:
    """Open a lobby, and seat its opener if the bot can message them."""
    _try_the_group_again(work, actor)
    host = profile_of_chat(actor)
    venue = Venue(host.id, actor.thread, group_title) if actor.group else None
    lobby = Lobby(0 if actor.anonymous else actor.user.id, defaults_of(work, host))
    lobby = lobby.with_guests(guests)
    if not lobby.free_seats:  # The opener needs a seat too.
        raise Refusal(Reason.TOO_MANY_GUESTS, limit=MAX_PLAYERS)
    opened = await seats.open_lobby(work, host, venue, actor.user, lobby)
    return await _seat_opener(work, actor, opened)


async def keep_seats(work: UnitOfWork, actor: Actor, game_id: str, guests: Sequence[Guest]) -> None:
    """Reserve seats. No event is emitted, since only a reposted card would notify the guests."""
    opened = await _own(work, actor, game_id)
    seated = [as_guest(user) for user in await work.people_in(opened.lobby.players)]
    absent = (guest for guest in guests if not any(map(guest.is_same, seated)))
    opened.lobby = opened.lobby.with_guests(absent)
    work.store.put(opened)


async def free_seats(work: UnitOfWork, actor: Actor, game_id: str) -> None:
    opened = await _own(work, actor, game_id)
    await seats.change(work, opened, replace(opened.lobby, guests=()))


async def rematch(work: UnitOfWork, actor: Actor, game_id: str) -> StoredLobby:
    match = await visible_match(work, actor, game_id)
    seat_in(match, actor.user.id)
    if not match.traits.has_rematch:
        raise Refusal(Reason.MALFORMED)
    _try_the_group_again(work, actor)
    earlier = Rematch.of(match).lobby
    opened = await _seat_opener(work, actor, await rematch_lobby(work, match, actor.user))
    if opened.id != earlier and opened.lobby.awaited:
        await work.emit(RematchOffered(opened))
    return opened


async def join(work: UnitOfWork, actor: Actor, game_id: str) -> StoredLobby:
    """Seat the actor, and return the lobby: the next table if the requested one is full.

    A user whom the bot cannot message is not refused, but is not seated either.
    """
    user = person(actor)
    if not (game_id or await lobbies_here(work, actor)):
        game_id = await next_table.just_filled_here(work, actor)
    game_id = game_id or (await find(work, actor, "", to_join=True)).id
    if opened := await next_table.instead_of(work, actor, game_id):
        return await _seat_opener(work, actor, opened)
    opened = await find(work, actor, game_id)
    if user.reachable:
        await _seat(work, actor, opened)
    return opened


async def leave(work: UnitOfWork, actor: Actor, game_id: str) -> None:
    user = person(actor)
    opened = await find(work, actor, game_id)
    if not await seats.free_kept_seat(work, opened, as_guest(actor.user)):
        await seats.leave(work, opened, user)


async def is_last_in(work: UnitOfWork, actor: Actor, game_id: str) -> bool:
    lobby = (await find(work, actor, game_id)).lobby
    return [player.id for player in lobby.players if player.is_user] == [actor.user.id]


async def begin(work: UnitOfWork, actor: Actor, game_id: str) -> None:
    await seats.begin(work, await _own(work, actor, game_id))


async def set_option(work: UnitOfWork, actor: Actor, game_id: str, name: str, word: str) -> None:
    opened = await _own(work, actor, game_id)
    chosen = with_choice(opened.lobby.options, name, word)
    if chosen != opened.lobby.options:
        await seats.change(work, opened, replace(opened.lobby, options=chosen))


async def show_options(work: UnitOfWork, actor: Actor, game_id: str, *, shown: bool) -> None:
    """Unfold or fold the options. With them are 🚪 and ✖️, which are not only for the seated."""
    opened, user = await find(work, actor, game_id), person(actor)
    is_invited = any(map(as_guest(user).is_same, opened.lobby.guests))
    if not (opened.lobby.involves(user.id) or is_invited or await may_close(actor, opened)):
        raise Refusal(Reason.NOT_SEATED)
    opened.options_shown, opened.computers_shown = shown, False
    await seats.change(work, opened, opened.lobby)


async def show_computers(work: UnitOfWork, actor: Actor, game_id: str, *, shown: bool) -> None:
    opened = await _own(work, actor, game_id)
    opened.options_shown, opened.computers_shown = False, shown
    await seats.change(work, opened, opened.lobby)


async def add_computer(
    work: UnitOfWork, actor: Actor, game_id: str, level: Level, seated: int
) -> None:
    """Seat a computer. `seated` is the player count at the tap, so a double tap adds only one."""
    opened = await _own(work, actor, game_id, seated)
    opened.computers_shown = False  # Otherwise a second tap would seat another.
    await seats.change(work, opened, opened.lobby.with_computer(level))


async def drop_computer(work: UnitOfWork, actor: Actor, game_id: str, seated: int) -> None:
    opened = await _own(work, actor, game_id, seated)
    computers = [player for player in opened.lobby.players if player.level]
    if not computers:
        raise Refusal(LobbyReason.NO_COMPUTER)
    opened.computers_shown = False
    await seats.change(work, opened, opened.lobby.without(computers[-1].id))


async def involving(work: UnitOfWork, actor: Actor, game_id: str) -> StoredLobby:
    """A lobby where the actor is seated or awaited."""
    opened = await find(work, actor, game_id)
    if not opened.lobby.involves(actor.user.id):
        raise Refusal(Reason.NOT_SEATED)
    return opened


async def may_close(actor: Actor, opened: StoredLobby) -> bool:
    return opened.lobby.creator == actor.user.id or await actor.is_admin()


async def closable(work: UnitOfWork, actor: Actor, game_id: str) -> StoredLobby:
    opened = await find(work, actor, game_id)
    if not await may_close(actor, opened):
        raise Refusal(LobbyReason.CREATOR_ONLY)
    return opened


async def close(work: UnitOfWork, actor: Actor, game_id: str) -> StoredLobby:
    opened = await closable(work, actor, game_id)
    await seats.close(work, opened, Closing.CANCELLED, Player(actor.user.id, actor.user.name))
    return opened


async def _own(
    work: UnitOfWork, actor: Actor, game_id: str, seated: int | None = None
) -> StoredLobby:
    """A lobby in which the actor is seated. `seated`, if given, must match its player count."""
    user = person(actor)
    opened = await find(work, actor, game_id)
    opened.lobby.check_seated(user.id)
    if seated not in (None, len(opened.lobby.players)):
        raise Refusal(Reason.STALE)
    return opened


def _try_the_group_again(work: UnitOfWork, actor: Actor) -> None:
    if actor.group:
        note_access(work, actor.group, shut_out=False)


async def _seat_opener(work: UnitOfWork, actor: Actor, opened: StoredLobby) -> StoredLobby:
    if actor.user.reachable and not actor.anonymous:
        await _seat(work, actor, opened)
    else:
        await work.emit(LobbyChanged(opened))
    return opened


async def _seat(work: UnitOfWork, actor: Actor, opened: StoredLobby) -> None:
    if opened.venue:
        is_expected = opened.lobby.involves(actor.user.id)
        await check_in_group(work, actor, opened.venue.chat, is_known=is_expected)
        if not (opened.lobby.creator or opened.lobby.people_besides(0)):  # Opened anonymously.
            await count_for_opener(work, await work.group(opened.venue.chat), actor.user, opened.id)
    was_invited = opened.lobby.involves(actor.user.id) and opened.lobby.creator != actor.user.id
    if opened.venue and (was_invited or not actor.group):
        await work.emit(JoiningFromPrivate(opened, actor.user))
    opened.lobby = opened.lobby.without_guest(as_guest(actor.user))
    await seats.join(work, opened, actor.user)


async def _load(work: UnitOfWork, game_id: str) -> StoredLobby:
    if opened := await work.store.get(StoredLobby, game_id):
        return opened
    if match := await work.store.get(Match, game_id):
        is_running = match.game.status is Status.RUNNING
        raise Refusal(Reason.GAME_BEGUN if is_running else Reason.GAME_OVER)
    raise Refusal(LobbyReason.LOBBY_CLOSED)
