"""A lobby's card, in its group or in each player's private chat, and its players' own news."""

from dataclasses import replace

from tgbot.announcements.destinations import Destination, lobby_audience, private_chat, send
from tgbot.announcements.scenes import heading_of
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.rules.lobby import Closing
from tgbot.rules.player import Player
from tgbot.screens import lobby as screens
from tgbot.screens.screen import lines
from tgbot.store.documents import OpenLobby


async def show(
    work: Work, opened: OpenLobby, closing: Closing | None = None, *, repost: bool = False
) -> None:
    """With `repost`, the card starts afresh in the chat where the lobby was opened."""
    audience = await lobby_audience(work, opened, closing)
    for reader in audience.public:
        is_home = reader is audience.group or reader.chat == opened.lobby.creator
        card = reader.as_card(opened.id, repost=repost and is_home)
        if closing:
            _show_closed(work, card, events.LobbyClosed(opened, closing))
        else:
            _show_open(work, card, opened)


def show_again(work: Work, player: Destination, opened: OpenLobby, news: str = "") -> None:
    """As a new message in a player's private chat."""
    if opened.venue:
        send(work, player, screens.seated(player.t, heading_of(work, opened, private=True), news))
    else:
        _show_open(work, player.as_card(opened.id, repost=True), opened, news)


async def change(work: Work, event: events.LobbyChanged) -> None:
    opened = event.opened
    if opened.venue:
        await show(work, opened)
        if event.went and opened.lobby.expected:
            await _tell_of_decline(work, opened, event.went)
    elif event.went or (event.came and event.came.is_user):
        # An edit would not notify, and nobody watches an invitation.
        for player in (await lobby_audience(work, opened)).players:
            show_again(work, player, opened, _news_for(player, event))
    else:
        await show(work, opened)


async def rematch_offer(work: Work, event: events.RematchOffered) -> None:
    """Without a group, the lobby's own card is the offer."""
    opened = event.opened
    for player in (await lobby_audience(work, opened)).players if opened.venue else ():
        if player.chat != event.by.id:
            heading = heading_of(work, opened, private=True)
            send(work, player, screens.rematch_offer(player.t, heading, opened.lobby, event.by))


async def closing(work: Work, event: events.LobbyClosed) -> None:
    opened = event.opened
    audience = await lobby_audience(work, opened, event.why)
    if audience.group:
        _show_closed(work, audience.group.as_card(opened.id), event)
    for player in audience.players:
        if event.why is not Closing.BEGUN:
            is_doer = event.by is not None and event.by.id == player.chat
            _show_closed(work, replace(player, silent=player.silent or is_doer), event)
        elif not opened.lobby.seats(player.chat):
            heading = heading_of(work, opened, private=True)
            send(work, player, screens.begun_without(player.t, heading))
        elif not opened.venue:
            _show_closed(work, player.as_card(opened.id), event)


async def seat_taken(work: Work, event: events.JoiningFromPrivate) -> None:
    show_again(work, private_chat(event.user.id, event.user.language), event.opened)


async def seat_left(work: Work, event: events.LeftLobby) -> None:
    if event.user.reachable:
        reader = private_chat(event.user.id, event.user.language, silent=True)
        _show_closed(work, reader, events.LobbyClosed(event.opened, Closing.LEFT))


async def _tell_of_decline(work: Work, opened: OpenLobby, went: Player) -> None:
    lobby = opened.lobby
    for player in (await lobby_audience(work, opened)).players:
        if lobby.seats(player.chat):
            what_now = None if lobby.awaited else player.t("lobby.begin_in_group")
            news = lines(screens.departure(player.t, lobby, went), what_now)
            show_again(work, player, opened, news)


def _news_for(player: Destination, event: events.LobbyChanged) -> str:
    if event.came and event.came.id != player.chat:
        return screens.arrival(player.t, event.opened.lobby, event.came)
    return screens.departure(player.t, event.opened.lobby, event.went) if event.went else ""


def _show_open(work: Work, reader: Destination, opened: OpenLobby, news: str = "") -> None:
    card = screens.lobby_card(
        reader.t,
        heading_of(work, opened, private=reader.is_private),
        opened.lobby,
        by_invitation=not opened.venue,
        options_shown=opened.options_shown,
        news=news,
    )
    send(work, reader, card)


def _show_closed(work: Work, reader: Destination, closed: events.LobbyClosed) -> None:
    heading = heading_of(work, closed.opened, private=reader.is_private)
    card = screens.closed_card(reader.t, heading, closed.opened.lobby, closed.why, closed.by)
    send(work, reader, card)
