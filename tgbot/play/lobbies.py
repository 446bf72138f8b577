"""Opening, joining, changing and closing lobbies. Who may ask for it is in `lobby_requests.py`."""

from dataclasses import replace

from tgbot.play.beginnings import begin_from
from tgbot.play.events import LeftLobby, LobbyChanged, LobbyClosed
from tgbot.play.seating import count_for_opener, enrol, free_mascot, new_id
from tgbot.play.work import Work
from tgbot.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from tgbot.rules.clock import LOBBY_SECONDS
from tgbot.rules.lobby import Closing, Guest, Lobby, Options
from tgbot.rules.player import FORGOTTEN, Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import Group, OpenLobby, Profile, User, Venue, topic_of


def defaults_of(work: Work, host: Profile) -> Options:
    chosen = host.defaults if isinstance(host, Group) else None
    return chosen or Options(turn_seconds=work.default_turn_seconds, answers_by_size=True)


async def lobby_in(work: Work, host: Profile, thread: int | None) -> OpenLobby | None:
    """The one lobby that a topic may have open. Rematches do not count."""
    game_id = host.lobbies.get(topic_of(thread))
    found = await work.store.get_readable(OpenLobby, [game_id] if game_id else [])
    return next((opened for opened in found if not opened.lobby.expected), None)


async def open_lobby(
    work: Work, host: Profile, venue: Venue | None, opener: User, lobby: Lobby
) -> OpenLobby:
    """Open a lobby in a group, or in the opener's private chat. It emits nothing yet."""
    thread = venue.thread if venue else None
    if not lobby.expected and await lobby_in(work, host, thread):
        raise Refusal(Reason.LOBBY_IS_OPEN)
    opened = OpenLobby(
        id=new_id(), mascot=free_mascot(work, host, opener), venue=venue, lobby=lobby
    )
    if isinstance(host, Group):
        await count_for_opener(work, host, opener, opened.id)
        await enrol(work, host, opened)
    if not lobby.expected:
        host.lobbies[topic_of(thread)] = opened.id
    work.store.put(host)
    work.store.add_lobby(opened)
    work.store.schedule(opened.id, work.now + LOBBY_SECONDS)
    return opened


async def join(work: Work, opened: OpenLobby, user: User) -> None:
    lobby = opened.lobby.with_player(Player(user.id, user.name))
    await enrol(work, user, opened)
    await change(work, opened, lobby)


async def leave(work: Work, opened: OpenLobby, user: User, *, unnamed: bool = False) -> None:
    """Give up a seat, or the one that a rematch keeps for them."""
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


async def free_kept_seat(work: Work, opened: OpenLobby, guest: Guest) -> bool:
    """Returns whether a kept seat was all that they had there."""
    lobby = opened.lobby.without_guest(guest)
    if lobby == opened.lobby:
        return False
    await change(work, opened, lobby)
    return not lobby.seats(guest.id)


async def change(work: Work, opened: OpenLobby, lobby: Lobby) -> None:
    """Store a lobby's next state; it begins by itself when the last seat or awaited one fills."""
    before = opened.lobby
    newcomer = lobby.players[-1] if len(lobby.players) > len(before.players) else None
    fills_up = before.awaited or len(lobby.players) == MAX_PLAYERS
    opened.lobby = lobby
    work.store.put(opened)
    if newcomer and fills_up and lobby.is_complete:
        await begin(work, opened)
    else:
        await work.emit(LobbyChanged(opened, came=newcomer))


async def begin(work: Work, opened: OpenLobby) -> None:
    await close(work, opened, Closing.BEGUN)
    await begin_from(work, opened)


async def close(work: Work, opened: OpenLobby, why: Closing, by: Player | None = None) -> None:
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
