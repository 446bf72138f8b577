"""Letters that are easily confused, and matching names across Persian and Latin script."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

VOCABULARY = Path(__file__).with_name("vocabulary")
_SHORT_VOWELS = "aeo"


def lines_of(file: str) -> Iterator[str]:
    for line in (VOCABULARY / file).read_text("utf-8-sig").splitlines():
        if (text := line.strip()) and not text.startswith("#"):
            yield text


_ROWS = [
    (key.strip(), rest.split())
    for key, _, rest in (line.partition(":") for line in lines_of("letters.txt"))
]
_ALIKE = {other: row[0] for key, row in _ROWS if key == "alike" for other in row[1:]}
_ANY_ALIKE = re.compile("|".join(sorted(_ALIKE, key=len, reverse=True)))
_REPEATED = re.compile(r"(\D)\1+")
_NEIGHBOURS = {
    letter: keys[max(at - 1, 0) : at] + keys[at + 1 : at + 2]
    for kind, (keys, *_) in _ROWS
    if kind == "keys"
    for at, letter in enumerate(keys)
}
_IN_LATIN = {key: [each.strip("_") for each in row] for key, row in _ROWS if len(key) == 1}


def as_heard(word: str) -> str:
    """A phonetic key: letters that sound alike are merged, and repeated letters collapsed."""
    return undoubled(by_sounds(word))


def undoubled(word: str) -> str:
    return _REPEATED.sub(r"\1", word)


def loses_a_letter(word: str) -> bool:
    """Whether `as_heard` merges two different adjacent Persian letters into one."""
    return not word.isascii() and len(as_heard(word)) < len(undoubled(word))


def by_sounds(word: str) -> str:
    return _ANY_ALIKE.sub(lambda found: _ALIKE[found[0]], word)


def with_a_next_key(word: str) -> Iterator[str]:
    """Each word that differs in one letter, by a neighbour on the keyboard."""
    for at, letter in enumerate(word):
        yield from (word[:at] + key + word[at + 1 :] for key in _NEIGHBOURS.get(letter, ()))


def sound_the_same(one: str, other: str) -> bool:
    """Whether a name in Persian script and one in Latin script match. Either may come first."""
    if one.isascii() == other.isascii():
        return False
    latin, persian = (one, other) if one.isascii() else (other, one)
    if persian.endswith("ا") and not latin.endswith(("a", "ah")):
        return False
    ends = {0}
    for letter in persian:
        starts = ends | {at + 1 for at in ends if latin[at : at + 1] in _SHORT_VOWELS}
        ends = {
            at + len(written) * times
            for at in starts
            for written in _IN_LATIN.get(letter, ())
            for times in (1, 2)
            if latin.startswith(written * times, at)
        }
    return len(latin) in ends or (len(latin) - 1 in ends and latin[-1] in _SHORT_VOWELS)


@lru_cache(maxsize=1024)
def consonants(name: str) -> str:
    """A name's consonants: a lookup key that is usually the same in both scripts."""
    latin = name if name.isascii() else "".join(_IN_LATIN.get(each, [""])[0] for each in name)
    return re.sub("[aeiouyvwh]", "", as_heard(latin))
