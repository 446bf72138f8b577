"""Recognises a message that consists of a command's name or a button's label."""

import re
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tgbot.chat.commands import Command
from tgbot.parser.letters import lines_of
from tgbot.parser.lexicon import LEXICON
from tgbot.parser.spelling import normalise
from tgbot.parser.tags import Word, tags_in
from tgbot.ui.language import language
from tgbot.ui.taps import Tap, action_named
from tgbot.util.languages import LANGUAGES

SHORTEST_CORRECTED = 5
LONGEST = 60

_BUTTONS = {
    "ask": "ask", "guess": "guess", "hint": "hint", "board": "board", "notepad": "notes",
    "refresh": "open", "peek": "hand", "resign": "resign", "cancel": "dismiss",
    "cancel_game": "cancel", "join": "join", "leave": "leave", "begin": "begin",
    "close_lobby": "close", "invite": "new", "review": "review", "rematch": "rematch",
    "lesson_again": "lesson", "to_game": "open",
}  # fmt: skip
"""Actions by catalogue key, for the buttons that mean the same on every message."""
_PADDING = {(Word(tag),) for tag in tags_in("PADDING OPENING ASKING")}
_READ_AS_MOVES = (
    "button.subject.", "button.even", "button.odd", "button.options", "button.hide_options",
)  # fmt: skip
"""Labels whose words, such as "more" and "less", are read as part of a move."""


class Named(NamedTuple):
    tap: Tap | None
    """None for a button that makes sense only on its own message."""


def named_by(text: str, commands: tuple[Command, ...]) -> Named | None:
    if len(text) > LONGEST:
        return None
    words, (names, correctable) = _words(text), _all_names(commands)
    bare = [word for word in words if _PADDING.isdisjoint(LEXICON.exactly(word))]
    for key in ("".join(words), "".join(bare)):
        if key in names:
            return names[key]
    if len(key) < SHORTEST_CORRECTED or all(map(LEXICON.exactly, bare)):
        return None
    near = process.extract(key, correctable, scorer=OSA.distance, score_cutoff=1, limit=None)
    meant = {names[name] for name, *_ in near}
    return meant.pop() if len(meant) == 1 else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", normalise(text))


def _tap_of(key: str, commands: tuple[Command, ...]) -> Tap | None:
    """What the label with that catalogue key does, if it does the same everywhere."""
    kind, _, name = key.partition(".")
    if kind == "command":
        return next((Tap(command.action) for command in commands if command.name == name), None)
    level = name.removeprefix("level.") if name.startswith("level.") else ""
    action = action_named(name if kind == "menu" else "solo" if level else _BUTTONS.get(name, ""))
    return Tap(action, detail=level) if action else None


@cache
def _all_names(commands: tuple[Command, ...]) -> tuple[dict[str, Named], list[str]]:
    """Every name, and those that a typo may be corrected to. A typo must not start a game."""
    labels = [
        (label, key)
        for code in LANGUAGES
        for key, label in language(code).starting_with("button.", "command.", "menu.")
        if "{" not in label and not key.startswith(_READ_AS_MOVES)
    ]
    for line in lines_of("commands.txt"):
        command, _, listed = line.partition(":")
        labels += ((label, f"command.{command.strip()}") for label in listed.split(","))
    # Among identical labels, one that has an action sorts last, and so wins.
    taps = sorted(
        ((label, _tap_of(key, commands)) for label, key in labels), key=lambda pair: bool(pair[1])
    )
    names = {"".join(_words(label)): Named(tap) for label, tap in taps}
    return names, [name for name, (tap,) in names.items() if tap and tap.action != "solo"]
