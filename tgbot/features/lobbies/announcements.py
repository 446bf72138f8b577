"""Sends a lobby's card, to its group or to each player, and players' private notifications."""

from dataclasses import replace

from tgbot.chat.destinations import NOTICE_SECONDS, Destination, private_chat, remove, send
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.lobbies import screens
from tgbot.features.lobbies.documents import ClosedLobby
from tgbot.features.lobbies.events import (
    JoiningFromPrivate,
    LeftLobby,
    LobbyChanged,
    LobbyClosed,
    RematchOffered,
)
from tgbot.features.lobbies.rules import Closing
from tgbot.games.announcements.audience import Audience, group_chat_of
from tgbot.games.announcements.confirm_cards import retire
from tgbot.games.announcements.scenes import heading_of
from tgbot.games.documents.lobby import StoredLobby
from tgbot.rules.group_news import GroupNews
from tgbot.rules.player import MAX_OFFERS, Player
from tgbot.store.queues.messages import Removal
from tgbot.store.queues.sent import LIVE_LIFETIME
from tgbot.ui.screen import Screen, lines


async def retire_confirm_cards(work: UnitOfWork, event: LobbyClosed) -> None:
    await retire(work, event.opened.id, event.opened.lobby.players)


async def lobby_audience(
    work: UnitOfWork, opened: StoredLobby, why: Closing | None = None
) -> Audience:
    """The lobby's group, and its seated and awaited players. `why` is given if it is closing."""
    users = await work.people_in(opened.lobby.everyone)
    group = await work.group(opened.venue.chat) if opened.venue else None
    # No clock runs yet, so nothing here is worth waking anyone.
    players = [private_chat(user, silent=user.quiet_in(group).covers(work.now)) for user in users]
    return Audience(
        None if why is Closing.GROUP_LOST else await group_chat_of(work, opened), players
    )


async def show(
    work: UnitOfWork, opened: StoredLobby, closing: Closing | None = None, *, repost: bool = False
) -> None:
    """Send or edit the lobby's card. `repost` sends a new one in the chat where it was opened."""
    audience = await lobby_audience(work, opened, closing)
    for reader in audience.public:
        is_home = reader is audience.group or reader.chat == opened.lobby.creator
        card = reader.as_card(opened.id, repost=repost and is_home)
        if closing:
            _show_closed(work, card, LobbyClosed(opened, closing))
        else:
            _show_open(work, card, opened)


def show_again(work: UnitOfWork, player: Destination, opened: StoredLobby, news: str = "") -> None:
    """Show the lobby as a new message in a player's private chat."""
    heading = heading_of(work, opened, private=True)
    if not opened.venue:
        _show_open(work, player.as_card(opened.id, repost=True), opened, news)
    elif any(awaited.id == player.chat for awaited in opened.lobby.awaited):
        send(work, player, screens.rematch_offer(player.t, heading, opened.lobby))
    else:
        send(work, player, screens.seated(player.t, heading, news))


async def change(work: UnitOfWork, event: LobbyChanged) -> None:
    opened = event.opened
    if opened.venue:
        await show(work, opened)
        if event.went and opened.lobby.expected:
            await _tell_of_decline(work, opened, event.went)
    elif event.went or (event.came and event.came.is_user):
        # Send a new message: an edit does not notify, and nobody watches a private lobby's card.
        for player in (await lobby_audience(work, opened)).players:
            if _has_many_departures(opened) and not (event.came and event.came.id == player.chat):
                _show_open(work, player.as_card(opened.id), opened)
            else:
                show_again(work, player, opened, _news_for(player, event))
    else:
        await show(work, opened)


async def rematch_offer(work: UnitOfWork, event: RematchOffered) -> None:
    """Invite the other players to a group's rematch. With no group, the lobby's card does so."""
    opened = event.opened
    for player in (await lobby_audience(work, opened)).players if opened.venue else ():
        if player.chat != opened.lobby.creator:
            show_again(work, player, opened)


async def closing(work: UnitOfWork, event: LobbyClosed) -> None:
    opened = event.opened
    # Write even to a group that refuses the bot, so that its card is fixed when access returns.
    audience = await lobby_audience(work, opened)
    if group := audience.group:
        await _close_in_group(work, group, event)
    for player in audience.players:
        if event.why is not Closing.BEGUN:
            _tell_of_closing(work, player, event)
        elif not opened.lobby.seats(player.chat):
            heading = heading_of(work, opened, private=True)
            send(work, player, screens.begun_without(player.t, heading))
        elif not opened.venue:
            _show_closed(work, player.as_card(opened.id), event)


async def seat_taken(work: UnitOfWork, event: JoiningFromPrivate) -> None:
    reader = private_chat(event.user)
    send(work, reader, screens.seated(reader.t, heading_of(work, event.opened, private=True)))


async def seat_left(work: UnitOfWork, event: LeftLobby) -> None:
    if event.user.reachable:
        reader = private_chat(event.user, silent=True)
        _show_closed(work, reader, LobbyClosed(event.opened, Closing.LEFT))


async def _close_in_group(work: UnitOfWork, to: Destination, closed: LobbyClosed) -> None:
    group, has_begun = await work.group(to.chat), closed.why is Closing.BEGUN
    if has_begun and group.news is not GroupNews.MOVES:
        return  # The game reuses the lobby's card.
    _show_closed(work, to.as_card(closed.opened.id), closed)
    if not has_begun:  # Keep only the latest closed-lobby card, so that they cannot pile up.
        if ClosedLobby.of(group).id:
            remove(work, to, Removal(card=ClosedLobby.of(group).id))
        ClosedLobby.of(group).id = closed.opened.id
        work.store.put(group)


async def _tell_of_decline(work: UnitOfWork, opened: StoredLobby, went: Player) -> None:
    lobby = opened.lobby
    for player in (await lobby_audience(work, opened)).players:
        what_now = None if lobby.awaited else player.t("lobby.begin_in_group")
        news = lines(screens.departure(player.t, lobby, went), what_now)
        # An awaited player gets only an edit, since at most the inviter's name has changed.
        is_news = lobby.seats(player.chat) and not _has_many_departures(opened)
        show_again(work, player if is_news else player.in_place_of_retired(), opened, news)


def _tell_of_closing(work: UnitOfWork, player: Destination, closed: LobbyClosed) -> None:
    is_doer = closed.by is not None and closed.by.id == player.chat
    if is_doer and closed.why is Closing.DECLINED:
        closed = replace(closed, why=Closing.LEFT)
    loses_a_seat = closed.opened.lobby.seats(player.chat) and not is_doer
    _show_closed(work, replace(player, silent=player.silent or not loses_a_seat), closed)


def _has_many_departures(opened: StoredLobby) -> bool:
    """Whether players have left so often that further changes should not notify the others."""
    return opened.departures > MAX_OFFERS


def _news_for(player: Destination, event: LobbyChanged) -> str:
    if event.came and event.came.id != player.chat:
        return screens.arrival(player.t, event.opened.lobby, event.came)
    return screens.departure(player.t, event.opened.lobby, event.went) if event.went else ""


def _show_open(work: UnitOfWork, reader: Destination, opened: StoredLobby, news: str = "") -> None:
    card = screens.lobby_card(
        reader.t,
        heading_of(work, opened, private=reader.is_private),
        opened.lobby,
        by_invitation=not opened.venue,
        options_shown=opened.options_shown,
        computers_shown=opened.computers_shown,
        news=news,
    )
    _send_card(work, reader, card)


def _show_closed(work: UnitOfWork, reader: Destination, closed: LobbyClosed) -> None:
    heading = heading_of(work, closed.opened, private=reader.is_private)
    card = screens.closed_card(
        reader.t,
        heading,
        closed.opened.lobby,
        closed.why,
        closed.by,
        in_group=not reader.is_private,
    )
    if closed.why is not Closing.BEGUN:
        reader = reader.temporary(card, NOTICE_SECONDS)
    _send_card(work, reader, card)


def _send_card(work: UnitOfWork, reader: Destination, card: Screen) -> None:
    if not reader.is_private:  # In a group, a new card deletes the old one.
        card = replace(card, live="", retires="")
        # Remember the card for longer than the lobby's 24 hours, which an outage can extend.
        reader = replace(reader, card_seconds=reader.lifetime or LIVE_LIFETIME)
    send(work, reader, card)
