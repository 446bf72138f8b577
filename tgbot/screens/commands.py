"""The one table of commands. Handlers, menus, deep links and the help page are made from it."""

import re
from dataclasses import dataclass
from enum import Flag, auto

from tgbot.screens.language import END_ISOLATE, ISOLATE
from tgbot.screens.taps import Action


class Where(Flag):
    NOWHERE = 0
    GROUP = auto()
    PRIVATE = auto()
    BOTH = GROUP | PRIVATE


@dataclass(frozen=True, slots=True)
class Command:
    """Typing it does what a button with its action does, in any chat."""

    name: str
    action: Action
    menu: Where
    help: Where = Where.NOWHERE
    linked: bool = False
    """A deep link can do it too."""


COMMANDS = (
    Command("start", Action.START, Where.PRIVATE),
    Command("daily", Action.DAILY, Where.PRIVATE, linked=True),
    Command("play", Action.PLAY, Where.PRIVATE, linked=True),
    Command("games", Action.GAMES, Where.PRIVATE, help=Where.PRIVATE, linked=True),
    Command("ask", Action.ASK, Where.PRIVATE, linked=True),
    Command("guess", Action.GUESS, Where.PRIVATE, linked=True),
    Command("hand", Action.HAND, Where.PRIVATE, help=Where.PRIVATE, linked=True),
    Command("newgame", Action.NEW_GAME, Where.GROUP),
    Command("daily", Action.DAILY, Where.GROUP),
    Command("tournament", Action.TOURNAMENT, Where.GROUP),
    Command("join", Action.JOIN, Where.GROUP, linked=True),
    Command("leave", Action.LEAVE, Where.GROUP),
    Command("begin", Action.BEGIN, Where.GROUP),
    Command("board", Action.BOARD, Where.BOTH, help=Where.BOTH, linked=True),
    Command("newgame", Action.NEW_GAME, Where.PRIVATE),
    Command("resign", Action.RESIGN, Where.BOTH, help=Where.BOTH),
    Command("cancel", Action.CANCEL, Where.BOTH, help=Where.GROUP),
    Command("top", Action.TOP, Where.BOTH, linked=True),
    Command("stats", Action.STATS, Where.BOTH, linked=True),
    Command("settings", Action.SETTINGS, Where.BOTH),
    Command("language", Action.LANGUAGE, Where.BOTH),
    Command("lesson", Action.LESSON, Where.PRIVATE, linked=True),
    Command("rules", Action.RULES, Where.BOTH, linked=True),
    Command("help", Action.HELP, Where.BOTH, linked=True),
    Command("privacy", Action.PRIVACY, Where.PRIVATE, linked=True),
    Command("forgetme", Action.FORGET, Where.PRIVATE, linked=True),
)
"""In menu order. A command whose place differs between the two menus has a row for each."""

LINKED = {
    *(Action.OPEN, Action.REVIEW, Action.SIGN_UP, Action.STANDINGS, Action.ACCEPT),
    *(each.action for each in COMMANDS if each.linked),
}
"""What a deep link may do. The first few have buttons but no command."""

_NAME_OR_TAG = f"{ISOLATE}.*?{END_ISOLATE}|<[^>]*>"
_SHOWN = re.compile(
    rf"{_NAME_OR_TAG}|(?<![\w/])(/(?:{'|'.join(each.name for each in COMMANDS)}))(?![\w@])"
)


def addressed_to(bot_username: str, text: str) -> str:
    """For a group, where a bare command reaches only the last bot to have posted."""
    return _SHOWN.sub(lambda found: f"{found[1]}@{bot_username}" if found[1] else found[0], text)


def names_of(action: Action) -> list[str]:
    return sorted({command.name for command in COMMANDS if command.action is action})


def in_menu(where: Where) -> tuple[str, ...]:
    return tuple(command.name for command in COMMANDS if where in command.menu)


def in_help(where: Where) -> tuple[str, ...]:
    return tuple(command.name for command in COMMANDS if where in command.help)
