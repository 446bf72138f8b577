"""Opening, joining, changing and closing lobbies. Permission checks are in `requests.py`."""

from dataclasses import replace

from tgbot.chat.profiles import Group, Profile, User, Venue, topic_of
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.lobbies.events import LeftLobby, LobbyChanged, LobbyClosed
from tgbot.features.lobbies.rules import Closing, LobbyReason
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import GroupMatch, PrivateMatch, SoloMatch
from tgbot.games.events import LobbyExpired, LobbyOpened
from tgbot.games.service import dealing
from tgbot.games.service.limits import add_to_profile, count_for_opener, free_mascot, new_id
from tgbot.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from tgbot.rules.clock import LOBBY_SECONDS
from tgbot.rules.deal import deal
from tgbot.rules.lobby import Guest, Lobby
from tgbot.rules.player import FORGOTTEN, Player
from tgbot.rules.refusal import Refusal


async def lobby_in(work: UnitOfWork, host: Profile, thread: int | None) -> StoredLobby | None:
    """The one lobby that a topic may have open. Rematches do not count."""
    game_id = host.lobbies.get(topic_of(thread))
    found = await work.store.get_readable(StoredLobby, [game_id] if game_id else [])
    return next((opened for opened in found if not opened.lobby.expected), None)


async def open_lobby(
    work: UnitOfWork, host: Profile, venue: Venue | None, opener: User, lobby: Lobby
) -> StoredLobby:
    """Open a lobby in a group, or in the opener's private chat. The caller announces it."""
    thread = venue.thread if venue else None
    if not lobby.expected and await lobby_in(work, host, thread):
        raise Refusal(LobbyReason.LOBBY_IS_OPEN)
    opened = StoredLobby(
        id=new_id(), mascot=free_mascot(work, host, opener), venue=venue, lobby=lobby
    )
    if isinstance(host, Group):
        await count_for_opener(work, host, opener, opened.id)
        await add_to_profile(work, host, opened)
    if not lobby.expected:
        host.lobbies[topic_of(thread)] = opened.id
    work.store.put(host)
    work.store.put(opened)
    work.store.count_as_lobby(opened.id)
    work.store.schedule(opened.id, work.now + LOBBY_SECONDS)
    await work.emit(LobbyOpened(opened))
    return opened


async def join(work: UnitOfWork, opened: StoredLobby, user: User) -> None:
    lobby = opened.lobby.with_player(Player(user.id, user.name))
    await add_to_profile(work, user, opened)
    await change(work, opened, lobby)


async def leave(
    work: UnitOfWork, opened: StoredLobby, user: User, *, unnamed: bool = False
) -> None:
    """Give up a seat, or decline a rematch."""
    lobby, leaver = opened.lobby, FORGOTTEN if unnamed else Player(user.id, user.name)
    declines = lobby.involves(user.id) and not lobby.seats(user.id)
    if not declines:
        lobby = lobby.without(user.id)
    lobby = replace(lobby, expected=tuple(p for p in lobby.expected if p.id != user.id))
    seated = [player.id for player in lobby.players if player.is_user]
    if declines and not (seated and len(lobby.everyone) >= MIN_PLAYERS):
        await close(work, opened, Closing.DECLINED, leaver)
        return
    if not seated:
        await close(work, opened, Closing.EMPTY, leaver)
        return
    user.drop_game(opened.id)
    if user.lobbies.get(0) == opened.id:
        del user.lobbies[0]
    work.store.put(user)
    await work.emit(LeftLobby(opened, user))
    opened.lobby = replace(lobby, creator=seated[0]) if lobby.creator == user.id else lobby
    opened.departures += 1
    work.store.put(opened)
    await work.emit(LobbyChanged(opened, went=leaver))


async def free_kept_seat(work: UnitOfWork, opened: StoredLobby, guest: Guest) -> bool:
    """Release a guest's reservation. Returns whether they had one and are not also seated."""
    lobby = opened.lobby.without_guest(guest)
    if lobby == opened.lobby:
        return False
    await change(work, opened, lobby)
    return not lobby.seats(guest.id)


async def change(work: UnitOfWork, opened: StoredLobby, lobby: Lobby) -> None:
    """Store a new state, and begin the game if the last seat or awaited seat has just filled."""
    before = opened.lobby
    newcomer = lobby.players[-1] if len(lobby.players) > len(before.players) else None
    fills_up = before.awaited or len(lobby.players) == MAX_PLAYERS
    opened.lobby = lobby
    work.store.put(opened)
    if newcomer and fills_up and lobby.is_complete:
        await begin(work, opened)
    else:
        await work.emit(LobbyChanged(opened, came=newcomer))


async def begin(work: UnitOfWork, opened: StoredLobby) -> None:
    await close(work, opened, Closing.BEGUN)
    players = opened.lobby.turn_order(work.random)
    options = opened.lobby.options.for_players(len(players))
    people = sum(not player.level for player in players)
    mode = GroupMatch if opened.venue else PrivateMatch if people > 1 else SoloMatch
    match = mode(
        id=opened.id,
        mascot=opened.mascot,
        venue=opened.venue,
        players=players,
        options=options,
        deal=deal(options.rules, len(players), work.random),
    )
    await dealing.begin(work, match)


async def expire(work: UnitOfWork, event: LobbyExpired) -> None:
    await close(work, event.opened, Closing.EXPIRED)


async def close(
    work: UnitOfWork, opened: StoredLobby, why: Closing, by: Player | None = None
) -> None:
    work.store.delete(opened)
    work.store.unschedule(opened.id)
    profiles: list[Profile] = [*await work.people_in(opened.lobby.players)]
    if opened.venue:
        profiles.append(await work.group(opened.venue.chat))
    for profile in profiles:
        profile.lobbies = {
            topic: game for topic, game in profile.lobbies.items() if game != opened.id
        }
        if why is not Closing.BEGUN:
            profile.drop_game(opened.id)
        work.store.put(profile)
    await work.emit(LobbyClosed(opened, why, by))
