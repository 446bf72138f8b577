"""Matches a word to the players that it names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import OSA

from tgbot.parser.letters import as_heard, by_sounds, consonants, lines_of, sound_the_same
from tgbot.parser.spelling import normalise

STRANGER = -1
"""The seat given to a name or username that belongs to nobody in the game."""
SHORTEST_CORRECTED = 5
_ENDING = re.compile("(جون|جان|جونم|خان|ست|ی|و|رو|joon|jon|jan|'s)$")

_COMMON: dict[str, list[str]] = {}
for _name in (name for line in lines_of("names.txt") for name in normalise(line).split()):
    _COMMON.setdefault(consonants(_name), []).append(_name)


@dataclass(frozen=True)
class Person:
    seat: int
    name: str
    username: str = ""

    @cached_property
    def parts(self) -> list[str]:
        """The words of the player's name, and the first two joined together."""
        words = re.findall(r"[^\W\d_]{2,}", normalise(self.name))
        return [*words, "".join(words[:2])] if len(words) > 1 else words


def seats_spelled(word: str, people: Sequence[Person]) -> list[int]:
    """The seats whose username, or a word of whose name, is exactly this word."""
    if word.startswith("@"):
        return [p.seat for p in people if p.username.lower() == word[1:]] or [STRANGER]
    return [person.seat for person in people if word in person.parts]


def seats_meant(word: str, people: Sequence[Person]) -> list[int]:
    """The seats that an unknown word may name, allowing an ending, a typo or the other script."""
    forms = {word, _ENDING.sub("", word) or word}
    seats = [
        person.seat
        for person in people
        if any(_is_same(form, part) for form in forms for part in person.parts)
    ]
    common = (name for form in forms for name in _COMMON.get(consonants(form), ()))
    if seats or any(_is_same(form, name) for name in common for form in forms):
        return seats or [STRANGER]
    typos = int(len(word) >= SHORTEST_CORRECTED)
    return [
        person.seat
        for person in people
        if any(OSA.distance(as_heard(word), as_heard(part)) <= typos for part in person.parts)
    ]


def _is_same(word: str, name: str) -> bool:
    return by_sounds(word) == by_sounds(name) or sound_the_same(word, name)
