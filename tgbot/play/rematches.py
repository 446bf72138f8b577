"""The lobby that follows a finished game, with a seat kept for each of its players."""

from dataclasses import replace

from tgbot.play.lobbies import open_lobby
from tgbot.play.work import Work
from tgbot.rules.cards import MAX_PLAYERS
from tgbot.rules.game import Status
from tgbot.rules.lobby import Lobby
from tgbot.rules.player import MAX_GAMES_PER_PLAYER, MAX_OFFERS, Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import Match, OpenLobby, Profile, User, Venue


async def rematch_lobby(work: Work, match: Match, user: User) -> OpenLobby:
    """It is opened if this is the first player to ask."""
    if match.game.status is Status.RUNNING:
        raise Refusal(Reason.STILL_RUNNING)
    if match.rematch:
        await work.store.prefetch([OpenLobby.key_of(match.rematch), Match.key_of(match.rematch)])
        if opened := await work.store.get(OpenLobby, match.rematch):
            _expect_again(work, opened, user)
            return opened
        if await work.store.get(Match, match.rematch):
            raise Refusal(Reason.REMATCH_BEGUN)
    return await _offer(work, match, user)


async def _offer(work: Work, match: Match, user: User) -> OpenLobby:
    if match.rematch_offers >= MAX_OFFERS:
        raise Refusal(Reason.TOO_MANY_REMATCHES)
    host, venue = await _place(work, match, user)
    order = await _order(work, match, user, in_group=venue is not None)
    computers = tuple(player for player in order if player.level)
    lobby = Lobby(user.id, match.options, computers, order)
    opened = await open_lobby(work, host, venue, user, lobby)
    match.rematch = opened.id
    match.rematch_offers += 1
    work.store.put(match)
    for invited in await work.people_in(lobby.awaited):
        invited.invited_to = [*invited.invited_to, opened.id][-MAX_GAMES_PER_PLAYER:]
        work.store.put(invited)
    return opened


def _expect_again(work: Work, opened: OpenLobby, user: User) -> None:
    """For someone who had declined, and has changed their mind."""
    lobby = opened.lobby
    if not lobby.involves(user.id) and len(lobby.everyone) < MAX_PLAYERS:
        opened.lobby = replace(lobby, expected=(*lobby.expected, Player(user.id, user.name)))
        work.store.put(opened)


async def _place(work: Work, match: Match, asker: User) -> tuple[Profile, Venue | None]:
    """The game's group if the bot can write there, and otherwise the asker's private chat."""
    if match.venue and not match.adrift:
        group = await work.group(match.venue.chat)
        if not group.shut_out:
            return group, Venue(group.id, match.venue.thread, match.venue.title)
    return asker, None


async def _order(work: Work, match: Match, asker: User, *, in_group: bool) -> tuple[Player, ...]:
    """The start moves one seat on, among those who could come."""
    unreachable = {each.id for each in await work.people_in(match.players) if not each.reachable}
    gone = (set(match.left_group) if in_group else unreachable) - {asker.id}
    return tuple(p for p in match.players[1:] + match.players[:1] if p.id and p.id not in gone)
