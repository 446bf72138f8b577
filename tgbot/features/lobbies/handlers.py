"""/newgame, /join, /leave, /begin, and the buttons of a lobby's card."""

from collections.abc import Iterable

from tgbot.chat.access import venue_here
from tgbot.chat.context import UpdateContext
from tgbot.chat.mentions import mentioned_in
from tgbot.chat.prompts import ask_to_come
from tgbot.chat.routing import Step
from tgbot.features.lobbies import announcements
from tgbot.features.lobbies.buttons import LobbyAction
from tgbot.features.lobbies.rules import LobbyReason
from tgbot.features.lobbies.screens import closing, start_me_first, ways_out
from tgbot.features.lobbies.service import requests
from tgbot.games.announcements.scenes import heading_of
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.stored_game import StoredGame
from tgbot.games.handlers import confirm_cards
from tgbot.games.handlers.game_meant import replied_to
from tgbot.games.screens import options
from tgbot.games.screens.game_choice import which_to_cancel
from tgbot.games.screens.scene import Heading
from tgbot.games.service.access import lobbies_here
from tgbot.games.service.cancelling import cancellable_here
from tgbot.rules.player import Player
from tgbot.rules.refusal import Refusal
from tgbot.ui.language import tidy_name
from tgbot.ui.payloads import LevelChoice, OptionChoice, Unfolding
from tgbot.ui.taps import Tap


async def new_game(context: UpdateContext, _: Tap) -> None:
    named = mentioned_in(context)
    if opened := await requests.open_here(context.work, context):
        if named and opened.lobby.seats(context.user.id):
            await requests.keep_seats(context.work, context, opened.id, named)
        else:
            context.refuse(Refusal(LobbyReason.LOBBY_IS_OPEN))
        if not context.tap:
            # The card may have scrolled away or been deleted, and must never block its topic.
            if venue := venue_here(
                context, opened.venue, takes_part=opened.lobby.seats(context.user.id)
            ):
                opened.venue = venue
                context.work.store.put(opened)
            await announcements.show(context.work, opened, repost=True)
        return
    title = tidy_name(context.chat.title or "")
    opened = await requests.new_game(context.work, context, title, named)
    if not (context.user.reachable or context.anonymous):
        lead_to_private(context, opened)


async def join(context: UpdateContext, tap: Tap) -> None:
    opened = await requests.join(context.work, context, tap.game)
    if not context.user.reachable:
        lead_to_private(context, opened)
    elif context.tap:
        context.notify("notice.seated" if tap.game in ("", opened.id) else "notice.next_table")


def lead_to_private(context: UpdateContext, opened: StoredLobby) -> None:
    """Send a user whom the bot cannot message to a link that starts the bot and seats them."""
    heading = heading_of(context.work, opened, private=context.private)
    if context.tap:
        context.answer.url = heading.link(LobbyAction.JOIN)
    else:
        ask_to_come(
            context, start_me_first(context.t, heading, Player(context.user.id, context.user.name))
        )


async def leave(context: UpdateContext, tap: Tap) -> None:
    if context.tap and await requests.is_last_in(context.work, context, tap.game):
        await close(context, tap)
        return
    await requests.leave(context.work, context, tap.game)
    if context.tap:
        context.notify("notice.left")


async def begin(context: UpdateContext, tap: Tap) -> None:
    await requests.begin(context.work, context, tap.game)


async def set_option(context: UpdateContext, tap: Tap) -> None:
    choice = OptionChoice.decode(tap.detail)
    await requests.set_option(context.work, context, tap.game, choice.name, choice.word)
    # Confirm with a pop-up, since in a busy group the card can be slow to change.
    context.say(options.chosen_line(context.own_t, choice))


async def unfold(context: UpdateContext, tap: Tap) -> None:
    shown = Unfolding.decode(tap.detail).shown
    await requests.show_options(context.work, context, tap.game, shown=shown)


async def show_computers(context: UpdateContext, tap: Tap) -> None:
    shown = Unfolding.decode(tap.detail).shown
    await requests.show_computers(context.work, context, tap.game, shown=shown)


async def show(context: UpdateContext, tap: Tap) -> None:
    opened = await requests.involving(context.work, context, tap.game)
    announcements.show_again(context.work, context.destination, opened)


async def free_seats(context: UpdateContext, tap: Tap) -> None:
    await requests.free_seats(context.work, context, tap.game)


async def add_computer(context: UpdateContext, tap: Tap) -> None:
    level = LevelChoice.decode(tap.detail).level
    await requests.add_computer(context.work, context, tap.game, level, seated=tap.turn)


async def drop_computer(context: UpdateContext, tap: Tap) -> None:
    await requests.drop_computer(context.work, context, tap.game, seated=tap.turn)


async def close(context: UpdateContext, tap: Tap) -> None:
    """Close a lobby. It asks to confirm, unless its only person typed the command in its group."""
    opened = await requests.closable(context.work, context, tap.game)
    if opened.lobby.people_besides(context.user.id) or context.private or context.tap:
        heading = heading_of(context.work, opened, private=context.private)
        card = closing(context.t, heading, opened.lobby, context.owner)
        context.send(confirm_cards.awaiting(context, card, opened.id))
        return
    # The closed card is the only reply, so move it to the bottom of the chat first.
    await announcements.show(context.work, opened, repost=True)
    await requests.close(context.work, context, opened.id)


async def confirm_close(context: UpdateContext, tap: Tap) -> None:
    opened = await requests.close(context.work, context, tap.game)
    if context.group and opened.venue and not context.ephemeral:  # The lobby's own card says so.
        context.remove_tapped()
    else:
        confirm_cards.settle(context, opened, "notice.closed")


async def rematch(context: UpdateContext, tap: Tap) -> None:
    opened = await requests.rematch(context.work, context, tap.game)
    if not context.user.reachable:
        lead_to_private(context, opened)


async def cancel(usual: Step, context: UpdateContext, tap: Tap) -> object:
    """/cancel can mean a lobby as well as a game."""

    def headings(games: Iterable[StoredGame]) -> list[Heading]:
        return [heading_of(context.work, game, private=context.private) for game in games]

    if tap.game or not (lobbies := await lobbies_here(context.work, context)):
        return await usual(context, tap)
    games = await cancellable_here(context.work, context)
    if len(await replied_to(context, games) or []) == 1:
        return await usual(context, tap)
    to_close = [opened for opened in lobbies if await requests.may_close(context, opened)]
    # Offer leaving only in private. In a group the lobby's card has 🚪 already, and a second tap on
    # the same spot would hit its 🙋.
    others = [opened for opened in lobbies if opened not in to_close] if context.private else []
    to_leave = [opened for opened in others if opened.lobby.involves(context.user.id)]
    if to_leave or len(games) + len(to_close) > 1:
        more = ways_out(context.t, headings(to_close), headings(to_leave))
        context.send(which_to_cancel(context.t, headings(games), context.owner, more))
    elif to_close:
        await close(context, Tap(LobbyAction.CLOSE_LOBBY, to_close[0].id))
    elif games:
        await usual(context, tap)
    else:
        raise Refusal(LobbyReason.CREATOR_ONLY)
    return None
