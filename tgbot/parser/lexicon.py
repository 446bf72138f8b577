"""The dictionary: known words and their endings, with exact, phonetic and fuzzy lookup."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, filterfalse
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tgbot.parser.letters import (
    as_heard,
    by_sounds,
    consonants,
    lines_of,
    sound_the_same,
    with_a_next_key,
)
from tgbot.parser.spelling import normalise
from tgbot.parser.tags import Tag, Word, number

FILES = ("fa.txt", "dari.txt", "finglish.txt", "en.txt")
LONGEST_WORD = 24
SHORT, TWO_TYPOS_FROM = 6, 9
"""Word lengths in letters: the longest short word, and the shortest that may have two typos."""

Sense = tuple[Word, ...]
"""One meaning of a token. It may take several tags: "none" is NOT ANY."""
Endings = dict[str, frozenset[int]]
"""Maps each ending to the offsets in it where a space may be typed."""


class _Entry(NamedTuple):
    sense: Sense
    gaps: frozenset[int]
    endings: Endings
    heard_endings: frozenset[str]


class Lexicon:
    """Looks up words, given without their spaces. Every lookup returns all matching senses."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._ending_lists: dict[str, tuple[str, ...]] = {}
        self._stems: defaultdict[str, list[_Entry]] = defaultdict(list)
        self._heard: defaultdict[str, list[_Entry]] = defaultdict(list)
        for line in lines:
            try:
                self._add(line)
            except (KeyError, ValueError) as error:
                raise ValueError(f"The vocabulary cannot read {error} in: {line}") from None
        self._beginnings = {stem[: at + 1] for stem in self._stems for at in range(len(stem))}
        self._heard_by_length: defaultdict[int, list[str]] = defaultdict(list)
        for stem in self._heard:
            self._heard_by_length[len(stem)].append(stem)
        self._by_consonants: dict[str, list[str]] = {}
        for stem in filterfalse(str.isascii, self._stems):
            self._by_consonants.setdefault(consonants(stem), []).append(stem)
        lists = {id(e.heard_endings): e.heard_endings for es in self._stems.values() for e in es}
        self._any_ending = frozenset[str]().union(*lists.values())

    def exactly(self, word: str, gaps: frozenset[int] = frozenset()) -> list[Sense]:
        """Look up an exact spelling. `gaps` are the offsets where it was typed with a space."""
        return _once(entry.sense for entry in self._entries(word, gaps))

    def _entries(self, word: str, gaps: frozenset[int] = frozenset()) -> Iterator[_Entry]:
        for at in range(1, len(word) + 1):
            if (stem := word[:at]) not in self._beginnings:
                return
            for entry in self._stems.get(stem, ()):
                more = entry.endings.get(word[at:])
                if more is not None and all(g in entry.gaps or g - at in more for g in gaps):
                    yield entry

    def by_sound(self, word: str, *, in_parts: bool = False) -> list[Sense]:
        """Look up a word allowing for repeated letters, and for letters that sound alike."""
        heard = as_heard(word)
        # A one-letter stem matches only if the word was typed with a repeated letter.
        shortest = 2 if heard == by_sounds(word) else 1
        return _once(
            entry.sense
            for at in range(shortest, len(heard) + 1)
            for entry in self._heard.get(heard[:at], ())
            if heard[at:] in entry.heard_endings and (entry.gaps or not in_parts)
        )

    def with_a_typo(self, word: str, *, in_parts: bool = False) -> list[Sense]:
        """Look up a word with a typo. With `in_parts`, match only entries that contain a space."""
        heard = as_heard(word)
        entries = [*self._typo_in_stem(heard, 1), *self._typo_in_ending(heard)]
        if (doubled := by_sounds(word)) != heard:  # The typo may be a letter missing in between.
            entries += self._typo_in_stem(doubled, 1)
        if len(word) <= SHORT:  # Phonetic merging can hide a typo on a neighbouring key.
            entries += (entry for key in with_a_next_key(word) for entry in self._entries(key))
        if not entries and len(heard) >= TWO_TYPOS_FROM:
            entries += self._typo_in_stem(heard, 2)
        return _once(each.sense for each in entries if each.gaps or not in_parts)

    def in_latin_letters(self, word: str) -> list[Sense]:
        """Look up a Persian stem typed in Latin letters, for words that `finglish.txt` lacks."""
        stems = self._by_consonants.get(consonants(word), ()) if word.isascii() else ()
        same = (stem for stem in stems if sound_the_same(word, stem))
        return _once(entry.sense for stem in same for entry in self._entries(stem))

    def _typo_in_stem(self, heard: str, typos: int) -> Iterator[_Entry]:
        for at in range(min(2, len(heard)) if typos == 1 else TWO_TYPOS_FROM - 2, len(heard) + 1):
            stem, ending = heard[:at], heard[at:]
            if ending not in self._any_ending:
                continue
            for meant in self._heard_near(stem, typos):
                if len(meant) > 2 or not ending:
                    yield from (e for e in self._heard[meant] if ending in e.heard_endings)

    def _heard_near(self, stem: str, typos: int) -> Iterator[str]:
        for length in range(len(stem) - typos, len(stem) + typos + 1):
            stems = self._heard_by_length.get(length, ())
            near = process.extract(stem, stems, scorer=OSA.distance, score_cutoff=typos, limit=None)
            yield from (meant for meant, *_ in near)

    def _typo_in_ending(self, heard: str) -> Iterator[_Entry]:
        for at in range(3, len(heard)):
            for entry in self._heard.get(heard[:at], ()):
                endings = entry.heard_endings
                if process.extractOne(heard[at:], endings, scorer=OSA.distance, score_cutoff=1):
                    yield entry

    def _add(self, line: str) -> None:
        if line.startswith("+"):
            name, _, listed = line[1:].partition("=")
            self._ending_lists[name.strip()] = tuple(_listed(listed))
            return
        meaning, _, listed = line.partition(":")
        sense = tuple(map(_word_meaning, meaning.split()))
        for item in _listed(listed):
            stem, *names = item.split("+") if item != "+" else [item]
            lists = tuple((self._ending_lists[n.rstrip("!")], n.endswith("!")) for n in names)
            parts = stem.split()
            entry = _Entry(sense, frozenset(accumulate(map(len, parts[:-1]))), *_endings(lists))
            self._stems["".join(parts)].append(entry)
            self._heard[as_heard("".join(parts))].append(entry)


def _listed(text: str) -> list[str]:
    return [item for part in text.replace("،", ",").split(",") if (item := normalise(part))]


def _word_meaning(name: str) -> Word:
    tag, _, value = name.partition("=")
    return number(int(name)) if name.isdigit() else Word(Tag[tag], int(value or 0))


@cache
def _endings(lists: tuple[tuple[tuple[str, ...], bool], ...]) -> tuple[Endings, frozenset[str]]:
    endings: Endings = {"": frozenset()}
    for choices, is_required in lists:
        longer = {} if is_required else dict(endings)
        for start, gaps in endings.items():
            for choice in choices:
                whole = start + choice.lstrip("-")
                gap = set() if choice.startswith("-") else {len(start)}
                longer[whole] = longer.get(whole, frozenset()) | gaps | gap
        endings = longer
    return endings, frozenset(map(as_heard, endings))


def _once(senses: Iterable[Sense]) -> list[Sense]:
    return list(dict.fromkeys(senses))


LEXICON = Lexicon(line for file in FILES for line in lines_of(file))
EVERYDAY = Lexicon(lines_of("everyday.txt"))
"""Words from outside the game. They are separate so that no typo is corrected to one."""
