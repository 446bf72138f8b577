"""Getting a game together: the lobby's commands and buttons, rematches, and instant games."""

from dataclasses import replace

from tgbot.conversations.finding import is_here, seat_in, tapped_match
from tgbot.conversations.routing import Handler, by_a_person, in_private, on_both, on_tap
from tgbot.conversations.visit import Visit
from tgbot.play import beginnings, lobbies
from tgbot.rules.lobby import Lobby
from tgbot.rules.player import Level, Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import lobby as lobby_screens
from tgbot.screens import options, pages
from tgbot.screens.language import tidy_name
from tgbot.screens.lobby import Closing
from tgbot.screens.taps import Action, Tap
from tgbot.store.documents import OpenLobby, Venue


async def new_game(visit: Visit, _: Tap) -> None:
    work, host = visit.work, visit.group or visit.user
    if opened := await lobbies.lobby_in(work, host, visit.thread):
        visit.say(pages.refusal(visit.t, Reason.LOBBY_IS_OPEN))
        if not visit.tap:
            # The card may have scrolled away or been deleted, and must never block its topic.
            await lobbies.show(work, opened, repost=True)
        return
    venue = (
        None if visit.private else Venue(host.id, visit.thread, tidy_name(visit.chat.title or ""))
    )
    lobby = Lobby(0 if visit.anonymous else visit.user.id, lobbies.defaults_of(work, host))
    await _seat_opener(visit, await lobbies.open_lobby(work, host, venue, visit.user, lobby))


async def rematch(visit: Visit, tap: Tap) -> None:
    match = await tapped_match(visit, tap)
    seat_in(visit, match)
    await _seat_opener(visit, await lobbies.rematch_lobby(visit.work, match, visit.user))


async def _seat_opener(visit: Visit, opened: OpenLobby) -> None:
    if not visit.user.reachable:
        await lobbies.show(visit.work, opened)
    if not visit.anonymous:
        await _seat(visit, opened)


async def join(visit: Visit, tap: Tap) -> None:
    opened = await find_lobby(visit, tap)
    await _seat(visit, opened)
    if visit.tap and visit.user.reachable:
        visit.notify("notice.seated")


async def _seat(visit: Visit, opened: OpenLobby) -> None:
    """Seat someone only if their code can reach them; otherwise lead them to the private chat."""
    work, user = visit.work, visit.user
    heading = work.heading(opened, private=visit.private)
    if not user.reachable:
        if visit.tap:
            visit.answer.url = heading.link(Action.JOIN)
        else:
            visit.send(lobby_screens.start_me_first(visit.t, heading, Player(user.id, user.name)))
        return
    if visit.private and opened.venue:
        if await visit.is_outsider_to(opened.venue.chat):
            raise Refusal(Reason.NOT_IN_GROUP)
        visit.send(lobby_screens.seated(visit.t, heading))
    await lobbies.join(work, opened, user)


async def leave(visit: Visit, tap: Tap) -> None:
    await lobbies.leave(visit.work, await find_lobby(visit, tap), visit.user)
    if visit.tap:
        visit.notify("notice.left")


async def begin(visit: Visit, tap: Tap) -> None:
    await lobbies.begin(visit.work, await _own_lobby(visit, tap))


async def set_option(visit: Visit, tap: Tap) -> None:
    opened = await _own_lobby(visit, tap)
    chosen = options.changed(opened.lobby.options, tap.detail)
    await lobbies.change(visit.work, opened, replace(opened.lobby, options=chosen))


async def change_computers(visit: Visit, tap: Tap) -> None:
    opened = await _own_lobby(visit, tap)
    lobby = opened.lobby
    computers = [player for player in lobby.players if player.level]
    adding = tap.action is Action.ADD_COMPUTER
    if tap.turn != len(lobby.players) or not (adding or computers):
        raise Refusal(Reason.STALE)
    await lobbies.change(
        visit.work,
        opened,
        lobby.with_computer(_level(tap)) if adding else lobby.without(computers[-1].id),
    )


async def close(visit: Visit, tap: Tap) -> None:
    opened = await find_lobby(visit, tap)
    if opened.lobby.creator != visit.user.id and not await visit.is_admin():
        raise Refusal(Reason.CREATOR_ONLY)
    await lobbies.close(visit.work, opened, Closing.CANCELLED)


async def solo(visit: Visit, tap: Tap) -> None:
    await beginnings.begin_solo(visit.work, visit.user, _level(tap))


async def lesson(visit: Visit, _: Tap) -> None:
    await beginnings.begin_lesson(visit.work, visit.user)


async def find_lobby(visit: Visit, tap: Tap) -> OpenLobby:
    if not tap.game:
        if opened := await lobbies.lobby_in(visit.work, visit.group or visit.user, visit.thread):
            return opened
        if visit.private and (
            seated_in := await visit.work.store.get_readable(OpenLobby, visit.user.games)
        ):
            return seated_in[-1]
        raise Refusal(Reason.NO_LOBBY)
    opened = await visit.work.lobby(tap.game)
    if not (visit.private or is_here(visit, opened.venue)):
        raise Refusal(Reason.UNKNOWN_GAME)
    return opened


async def _own_lobby(visit: Visit, tap: Tap) -> OpenLobby:
    opened = await find_lobby(visit, tap)
    opened.lobby.check_seated(visit.user.id)
    return opened


def _level(tap: Tap) -> Level:
    if tap.detail not in tuple(Level):
        raise Refusal(Reason.MALFORMED)
    return Level(tap.detail)


def handlers() -> list[Handler]:
    return [
        *on_both("newgame", Action.NEW_GAME, new_game),
        *on_both("join", Action.JOIN, by_a_person(join)),
        *on_both("leave", Action.LEAVE, by_a_person(leave)),
        *on_both("begin", Action.BEGIN, by_a_person(begin)),
        on_tap(Action.SET_OPTION, set_option),
        on_tap(Action.ADD_COMPUTER, change_computers),
        on_tap(Action.DROP_COMPUTER, change_computers),
        on_tap(Action.CLOSE_LOBBY, close),
        on_tap(Action.REMATCH, rematch),
        on_tap(Action.SOLO, in_private(solo)),
        on_tap(Action.LESSON, in_private(lesson)),
    ]
