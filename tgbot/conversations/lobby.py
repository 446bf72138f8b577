"""/newgame, /join, /leave, /begin, and the buttons of a lobby's card."""

from tgbot.announcements import lobbies
from tgbot.announcements.scenes import heading_of
from tgbot.conversations import confirm_cards, guests, matchmaking
from tgbot.conversations.prompts import ask_to_come
from tgbot.conversations.visit import Visit
from tgbot.play import lobby_requests
from tgbot.play.access import bring_here
from tgbot.rules.player import Player
from tgbot.rules.refusal import Reason
from tgbot.screens import options
from tgbot.screens.confirmations import closing
from tgbot.screens.language import tidy_name
from tgbot.screens.lobby import start_me_first
from tgbot.screens.payloads import LevelChoice, OptionChoice, Unfolding
from tgbot.screens.taps import Action, Tap
from tgbot.store.documents import OpenLobby


async def new_game(visit: Visit, _: Tap) -> None:
    named = guests.named_in(visit)
    if opened := await lobby_requests.open_here(visit.work, visit):
        if named and opened.lobby.seats(visit.user.id):
            await lobby_requests.keep_seats(visit.work, visit, opened.id, named)
        else:
            visit.refuse(Reason.LOBBY_IS_OPEN)
        if not visit.tap:
            # The card may have scrolled away or been deleted, and must never block its topic.
            bring_here(visit.work, visit, opened, takes_part=opened.lobby.seats(visit.user.id))
            await lobbies.show(visit.work, opened, repost=True)
        return
    title = tidy_name(visit.chat.title or "")
    opened = await lobby_requests.new_game(visit.work, visit, title, named)
    if not (visit.user.reachable or visit.anonymous):
        lead_to_private(visit, opened)


async def join(visit: Visit, tap: Tap) -> None:
    opened = await lobby_requests.join(visit.work, visit, tap.game)
    if not visit.user.reachable:
        lead_to_private(visit, opened)
    elif visit.tap:
        visit.notify("notice.seated" if tap.game in ("", opened.id) else "notice.next_table")


def lead_to_private(visit: Visit, opened: OpenLobby) -> None:
    """For someone whom the bot cannot write to: a link that starts it and then seats them."""
    heading = heading_of(visit.work, opened, private=visit.private)
    if visit.tap:
        visit.answer.url = heading.link(Action.JOIN)
    else:
        ask_to_come(visit, start_me_first(visit.t, heading, Player(visit.user.id, visit.user.name)))


async def leave(visit: Visit, tap: Tap) -> None:
    if not tap.game and await matchmaking.stop_if_waiting(visit):
        return
    if visit.tap and await lobby_requests.is_last_in(visit.work, visit, tap.game):
        await close(visit, tap)
        return
    await lobby_requests.leave(visit.work, visit, tap.game)
    if visit.tap:
        visit.notify("notice.left")


async def begin(visit: Visit, tap: Tap) -> None:
    await lobby_requests.begin(visit.work, visit, tap.game)


async def set_option(visit: Visit, tap: Tap) -> None:
    choice = OptionChoice.decode(tap.detail)
    await lobby_requests.set_option(visit.work, visit, tap.game, choice.name, choice.word)
    # In a busy group the card can be slow to change.
    visit.say(options.chosen_line(visit.own_t, choice))


async def unfold(visit: Visit, tap: Tap) -> None:
    shown = Unfolding.decode(tap.detail).shown
    await lobby_requests.show_options(visit.work, visit, tap.game, shown=shown)


async def show_computers(visit: Visit, tap: Tap) -> None:
    shown = Unfolding.decode(tap.detail).shown
    await lobby_requests.show_computers(visit.work, visit, tap.game, shown=shown)


async def show(visit: Visit, tap: Tap) -> None:
    opened = await lobby_requests.involving(visit.work, visit, tap.game)
    lobbies.show_again(visit.work, visit.destination, opened)


async def free_seats(visit: Visit, tap: Tap) -> None:
    await lobby_requests.free_seats(visit.work, visit, tap.game)


async def add_computer(visit: Visit, tap: Tap) -> None:
    level = LevelChoice.decode(tap.detail).level
    await lobby_requests.add_computer(visit.work, visit, tap.game, level, seated=tap.turn)


async def drop_computer(visit: Visit, tap: Tap) -> None:
    await lobby_requests.drop_computer(visit.work, visit, tap.game, seated=tap.turn)


async def close(visit: Visit, tap: Tap) -> None:
    """After a confirm card, unless it is typed in its group by the only one in it."""
    opened = await lobby_requests.closable(visit.work, visit, tap.game)
    if opened.lobby.people_besides(visit.user.id) or visit.private or visit.tap:
        heading = heading_of(visit.work, opened, private=visit.private)
        card = closing(visit.t, heading, opened.lobby, visit.owner)
        visit.send(confirm_cards.awaiting(visit, card, opened.id))
        return
    # The card is the only reply, so it must be in sight.
    await lobbies.show(visit.work, opened, repost=True)
    await lobby_requests.close(visit.work, visit, opened.id)


async def confirm_close(visit: Visit, tap: Tap) -> None:
    opened = await lobby_requests.close(visit.work, visit, tap.game)
    if visit.group and opened.venue and not visit.ephemeral:  # The lobby's own card says so.
        visit.remove_tapped()
    else:
        confirm_cards.settle(visit, opened, "notice.closed")
