"""The lobby that follows a finished game, with a seat kept for each of its players."""

from dataclasses import replace

from tgbot.chat.profiles import Profile, User, Venue
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.lobbies.documents import Rematch
from tgbot.features.lobbies.rules import LobbyReason
from tgbot.features.lobbies.service.seats import open_lobby
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.events import Inviting
from tgbot.rules.cards import MAX_PLAYERS
from tgbot.rules.game import Status
from tgbot.rules.lobby import Lobby
from tgbot.rules.player import MAX_GAMES_PER_PLAYER, MAX_OFFERS, Player
from tgbot.rules.refusal import Reason, Refusal


async def rematch_lobby(work: UnitOfWork, match: Match, user: User) -> StoredLobby:
    """The game's rematch lobby, opened now if this is the first player to ask."""
    if match.game.status is Status.RUNNING:
        raise Refusal(Reason.STILL_RUNNING)
    if offered := Rematch.of(match).lobby:
        await work.store.prefetch([StoredLobby.key_of(offered), Match.key_of(offered)])
        if opened := await work.store.get(StoredLobby, offered):
            _expect_again(work, opened, user)
            return opened
        if await work.store.get(Match, offered):
            raise Refusal(LobbyReason.REMATCH_BEGUN)
    return await _offer(work, match, user)


async def _offer(work: UnitOfWork, match: Match, user: User) -> StoredLobby:
    rematch = Rematch.of(match)
    if rematch.offers >= MAX_OFFERS:
        raise Refusal(LobbyReason.TOO_MANY_REMATCHES, limit=MAX_OFFERS)
    host, venue = await _place(work, match, user)
    order = await _order(work, match, user, in_group=venue is not None)
    computers = tuple(player for player in order if player.level)
    lobby = Lobby(user.id, match.options, computers, order)
    opened = await open_lobby(work, host, venue, user, lobby)
    rematch.lobby = opened.id
    rematch.offers += 1
    work.store.put(match)
    for invited in await work.people_in(lobby.awaited):
        invited.invited_to = [*invited.invited_to, opened.id][-MAX_GAMES_PER_PLAYER:]
        work.store.put(invited)
    return opened


def _expect_again(work: UnitOfWork, opened: StoredLobby, user: User) -> None:
    """Put a player who had declined back on the rematch's list, if there is room."""
    lobby = opened.lobby
    if not lobby.involves(user.id) and len(lobby.everyone) < MAX_PLAYERS:
        opened.lobby = replace(lobby, expected=(*lobby.expected, Player(user.id, user.name)))
        work.store.put(opened)


async def _place(work: UnitOfWork, match: Match, asker: User) -> tuple[Profile, Venue | None]:
    """The game's group if the bot can write there, and otherwise the asker's private chat."""
    if match.venue and not match.display.is_lost:
        group = await work.group(match.venue.chat)
        if not group.shut_out:
            return group, Venue(group.id, match.venue.thread, match.venue.title)
    return asker, None


async def _order(
    work: UnitOfWork, match: Match, asker: User, *, in_group: bool
) -> tuple[Player, ...]:
    """The rematch's turn order: rotated by one seat, without players who cannot come."""
    unreachable = {each.id for each in await work.people_in(match.players) if not each.reachable}
    gone = (set(Rematch.of(match).left_group) if in_group else unreachable) - {asker.id}
    await work.emit(inviting := Inviting({p.id for p in match.players if p.id} - gone))
    return tuple(p for p in match.players[1:] + match.players[:1] if p.id in inviting.user_ids)
