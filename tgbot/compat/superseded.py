"""Released functions whose successors take other arguments. Each is a thin call."""

from typing import Any

import msgspec
from telegram.error import TelegramError

from tgbot.announcements import games
from tgbot.announcements.destinations import Destination, audience_of, group_chat, private_chat
from tgbot.announcements.scenes import heading_of, scene_of
from tgbot.conversations import cancel, lobby, routes, settings, welcome
from tgbot.conversations.routing import Handler, Step, on_command, on_tap
from tgbot.conversations.visit import Visit
from tgbot.conversations.wizards import END
from tgbot.play import access, events, lobby_requests
from tgbot.play.work import Work
from tgbot.rules.deal import Deal
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.lobby import Options
from tgbot.rules.moves import Move
from tgbot.rules.options import with_choice
from tgbot.rules.question import Relation, Subject
from tgbot.runtime.bot_api import TokenRejected, pause_after, rejects_token
from tgbot.screens.language import DEFAULT_LANGUAGE, Language
from tgbot.screens.payloads import OptionChoice, Page
from tgbot.screens.scene import Heading, Scene
from tgbot.screens.screen import Screen
from tgbot.screens.taps import Action, Tap
from tgbot.store.documents import Group, Match, OpenLobby, Sitting, Venue
from tgbot.store.queues import Letter

# tgbot.conversations


def is_here(visit: Visit, venue: Venue | None) -> bool:
    return access.is_here(visit, venue)


def seat_in(visit: Visit, match: Match) -> int:
    return access.seat_in(match, visit.user.id)


async def tapped_match(visit: Visit, tap: Tap) -> Match:
    return await access.visible_match(visit.work, visit, tap.game)


async def running_here(visit: Visit) -> list[Match]:
    return await access.running_here(visit.work, visit)


async def find_lobby(visit: Visit, tap: Tap) -> OpenLobby:
    return await lobby_requests.find(visit.work, visit, tap.game)


async def change_computers(visit: Visit, tap: Tap) -> None:
    step = lobby.add_computer if tap.action is Action.ADD_COMPUTER else lobby.drop_computer
    await step(visit, tap)


async def close_wizard(visit: Visit, _: Tap) -> object:
    if not await cancel.dismiss_unfinished(visit):
        visit.notify("notice.dismissed")
    return END


async def start(visit: Visit, _: Tap) -> None:
    await routes.start(visit, _)


async def skip_lesson(visit: Visit, _: Tap) -> None:
    await welcome.skip_lesson(visit, _)


def on_both(name: str, action: Action, step: Step) -> list[Handler]:
    return [on_tap(action, step), on_command(name, action, step)]


def configuring_handlers() -> list[Handler]:
    return [*settings.handlers(), *_handlers("language")]


def gathering_handlers() -> list[Handler]:
    return _handlers(
        "new join leave begin option options add drop close close! lobby rematch solo lesson"
    )


def looking_handlers() -> list[Handler]:
    return _handlers("open peek page review hand board games")


def quitting_handlers() -> list[Handler]:
    return _handlers("resign resign! cancel cancel! keep forget forget! dismiss")


def reading_handlers() -> list[Handler]:
    return _handlers("start skip rules help privacy stats top")


def _handlers(actions: str) -> list[Handler]:
    return routes.handlers_for(map(Action, actions.split()))


# tgbot.play

LESSON_DEAL = Deal(HouseRules(), (2, 5, 7, 10), ((4, 9, 11), (3, 6, 8)))
LESSON_OPENING = (
    (Subject.TOTAL, Relation.EQUAL, 17),
    (Subject.HIGHEST, Relation.GREATER, 5),
    (Subject.SPREAD, Relation.EQUAL, 5),
    (Subject.LOWEST, Relation.LESS, 10),
)
"""The lesson of format 1. The present one is in `rules/lesson.py`."""


def heading(self: Work, game: Sitting, *, private: bool) -> Heading:
    return heading_of(self, game, private=private)


def scene(self: Work, match: Match, seat: int | None = None) -> Scene:
    return scene_of(self, match, seat)


async def audience(work: Work, match: Match) -> dict[int, Language]:
    players = (await audience_of(work, match)).players
    return {player.seat: player.t for player in players if player.seat is not None}


async def reachable_group(work: Work, match: Match) -> Group | None:
    group = (await audience_of(work, match)).group
    return await work.group(group.chat) if group else None


async def announce_deal(work: Work, match: Match) -> None:
    await games.deal(work, events.Dealt(match))


async def announce_move(
    work: Work, match: Match, move: Move, *, turn_passed: bool, mover_knows: bool
) -> None:
    await games.tell_of_move(work, events.Moved(match, move, turn_passed, mover_knows))


async def announce_end(work: Work, match: Match) -> None:
    await games.result(work, events.Ended(match))


def letter(chat: int, screen: Screen, **details: Any) -> Letter:
    return msgspec.structs.replace(private_chat(chat, DEFAULT_LANGUAGE).letter(screen), **details)


def to_user(work: Work, user_id: int, screen: Screen, **details: Any) -> None:
    _send(work, private_chat(user_id, DEFAULT_LANGUAGE), screen, details)


def to_player(work: Work, match: Match, seat: int, screen: Screen) -> None:
    to_user(work, match.players[seat].id, screen, silent=match.quiet.covers(work.now))


def to_group(work: Work, group: Group, thread: int | None, screen: Screen, **details: Any) -> None:
    _send(work, group_chat(work, group, thread), screen, details)


def to_venue(work: Work, group: Group, game: Sitting, screen: Screen, **details: Any) -> None:
    assert game.venue is not None
    _send(work, group_chat(work, group, game.venue.thread, game.id), screen, details)


def _send(work: Work, to: Destination, screen: Screen, details: dict[str, Any]) -> None:
    work.store.send(to.lane, msgspec.structs.replace(to.letter(screen), **details))


# tgbot.runtime


async def wait_out(error: TelegramError, pause: float) -> None:
    if rejects_token(error):
        raise TokenRejected from None
    await pause_after(error, pause)


# tgbot.screens


def changed(options: Options, detail: str) -> Options:
    choice = OptionChoice.decode(detail)
    return with_choice(options, choice.name, choice.word)


def number(self: Tap) -> int:
    return Page.decode(self.detail).number
