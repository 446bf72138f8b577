"""Keeping a lobby's card up to date: in its group, or in each player's private chat."""

from tgbot.announcements.destinations import Destination, lobby_audience, private_chat, send
from tgbot.announcements.scenes import heading_of
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.rules.lobby import Closing
from tgbot.screens import lobby as screens
from tgbot.store.documents import OpenLobby


async def show(
    work: Work, opened: OpenLobby, closing: Closing | None = None, *, repost: bool = False
) -> None:
    """With `repost`, the card starts afresh in the chat where the lobby was opened."""
    audience = await lobby_audience(work, opened, group_lost=closing is Closing.GROUP_LOST)
    for reader in audience.public:
        is_home = reader is audience.group or reader.chat == opened.lobby.creator
        _show_to(work, reader.as_card(opened.id, repost=repost and is_home), opened, closing)


async def change(work: Work, event: events.LobbyChanged) -> None:
    await show(work, event.opened)


async def closing(work: Work, event: events.LobbyClosed) -> None:
    await show(work, event.opened, event.why)


async def seat_taken(work: Work, event: events.JoiningFromPrivate) -> None:
    reader = private_chat(event.user.id, event.user.language)
    send(work, reader, screens.seated(reader.t, heading_of(work, event.opened, private=True)))


async def seat_left(work: Work, event: events.LeftLobby) -> None:
    if not event.opened.venue:
        reader = private_chat(event.user.id, event.user.language)
        _show_to(work, reader.as_card(event.opened.id), event.opened, Closing.LEFT)


def _show_to(work: Work, reader: Destination, opened: OpenLobby, why: Closing | None) -> None:
    heading = heading_of(work, opened, private=reader.is_private)
    if why:
        card = screens.closed_card(reader.t, heading, opened.lobby, why)
    else:
        card = screens.lobby_card(reader.t, heading, opened.lobby, by_invitation=not opened.venue)
    send(work, reader, card)
