"""Slash commands, and the menus that list them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Flag, auto

from tgbot.ui.language import Language
from tgbot.ui.taps import ButtonAction


class Where(Flag):
    NOWHERE = 0
    GROUP = auto()
    PRIVATE = auto()
    BOTH = GROUP | PRIVATE


@dataclass(frozen=True, slots=True)
class Command:
    """A slash command. Typing it, in any chat, does the same as a button with its action."""

    name: str
    action: ButtonAction
    menu: Where
    place: int
    """Menus are sorted by this. For a different place in each menu, declare the command twice."""
    help: Where = Where.NOWHERE
    """The help pages that explain the command."""


def command_menu(t: Language, commands: Iterable[Command], where: Where) -> list[dict[str, str]]:
    """The commands of one menu, as Bot API `BotCommand` objects."""
    return [
        {"command": command.name, "description": t(f"command.{command.name}")}
        for command in commands
        if where in command.menu
    ]
