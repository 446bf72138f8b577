"""Whole messages that name a command or a button."""

import re
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tgbot.conversations.typed.letters import lines_of
from tgbot.conversations.typed.lexicon import LEXICON
from tgbot.conversations.typed.spelling import normalise
from tgbot.conversations.typed.tags import Word, tags_in
from tgbot.languages import LANGUAGES
from tgbot.rules.player import Level
from tgbot.screens.commands import COMMANDS
from tgbot.screens.language import language
from tgbot.screens.payloads import LevelChoice
from tgbot.screens.taps import Action, Tap

SHORTEST_CORRECTED = 5
LONGEST = 60

_BUTTONS = {
    "ask": Action.ASK, "guess": Action.GUESS, "hint": Action.HINT, "board": Action.BOARD,
    "notepad": Action.OPEN, "refresh": Action.OPEN, "peek": Action.HAND, "resign": Action.RESIGN,
    "cancel": Action.DISMISS, "cancel_game": Action.CANCEL, "join": Action.JOIN,
    "leave": Action.LEAVE, "begin": Action.BEGIN, "close_lobby": Action.CLOSE_LOBBY,
    "invite": Action.NEW_GAME, "review": Action.REVIEW, "rematch": Action.REMATCH,
    "lesson_again": Action.LESSON,
}  # fmt: skip
"""Those that mean the same wherever they stand."""
_PADDING = {(Word(tag),) for tag in tags_in("PADDING OPENING ASKING")}
_PARTS_OF_A_QUESTION = ("button.subject.", "button.even", "button.odd")


class Named(NamedTuple):
    tap: Tap | None
    """None for a button that only its own message can give a meaning."""


def named_by(text: str) -> Named | None:
    if len(text) > LONGEST:
        return None
    words = _words(text)
    bare = [word for word in words if _PADDING.isdisjoint(LEXICON.exactly(word))]
    for key in ("".join(words), "".join(bare)):
        if key in _NAMES:
            return _NAMES[key]
    if len(key) < SHORTEST_CORRECTED or all(map(LEXICON.exactly, bare)):
        return None
    near = process.extract(key, _CORRECTED, scorer=OSA.distance, score_cutoff=1, limit=None)
    meant = {_NAMES[name] for name, *_ in near}
    return meant.pop() if len(meant) == 1 else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", normalise(text))


def _tap_of(key: str) -> Tap | None:
    """By the key of a label in the catalogues."""
    kind, _, name = key.partition(".")
    if kind == "menu":
        return Tap(Action(name))
    if kind == "command":
        return next(Tap(command.action) for command in COMMANDS if command.name == name)
    if name.startswith("level."):
        return Tap(Action.SOLO).carrying(LevelChoice(Level(name.removeprefix("level."))))
    return Tap(_BUTTONS[name]) if name in _BUTTONS else None


def _all_names() -> dict[str, Named]:
    labels = [
        (label, key)
        for code in LANGUAGES
        for key, label in language(code).starting_with("button.", "command.", "menu.")
        if "{" not in label and not key.startswith(_PARTS_OF_A_QUESTION)
    ]
    for line in lines_of("commands.txt"):
        command, _, listed = line.partition(":")
        labels += ((label, f"command.{command.strip()}") for label in listed.split(","))
    # Where labels are the same, one that means something by itself comes last, and wins.
    taps = sorted(((label, _tap_of(key)) for label, key in labels), key=lambda pair: bool(pair[1]))
    return {"".join(_words(label)): Named(tap) for label, tap in taps}


_NAMES = _all_names()
_CORRECTED = [name for name, (tap,) in _NAMES.items() if tap and tap.action is not Action.SOLO]
"""A slip must not begin a game."""
