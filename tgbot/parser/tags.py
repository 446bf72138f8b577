"""The tags that words are reduced to, and regex-based rewrite rules over sequences of tags."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple


class Tag(StrEnum):
    """A word's meaning. Each is one character, so a sentence is a string that a regex can match."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[str]) -> str:
        return chr(0xE000 + count)

    # Which cards
    LOW = auto()
    MID = auto()
    HIGH = auto()
    SMALL = auto()
    BIG = auto()
    ORD = auto()
    """First, second and so on."""
    LAST = auto()
    PENULT = auto()
    """The last but one."""
    FROM_TOP = auto()
    """Places are counted from the highest."""
    LEFT = auto()
    RIGHT = auto()
    """For LEFT and RIGHT, the value is 1 if the word is from a right-to-left language."""
    BEGINS = auto()
    ENDS = auto()
    CARD = auto()
    CARDS = auto()
    HAND = auto()
    SUM = auto()
    DIFF = auto()
    ANY = auto()
    NONE = auto()
    ALL = auto()
    THREE = auto()
    """All three."""
    A = auto()
    TA = auto()
    """Persian «تا»: a counting word, and also "up to". Its value is 1 in "three of them"."""
    JOFT = auto()
    """Persian «جفت»: a pair. In Dari it also means even."""
    HAVE = auto()
    IN = auto()
    AMONG = auto()

    # How they compare
    MORE = auto()
    LESS = auto()
    OVER = auto()
    UNDER = auto()
    LEAST = auto()
    MOST = auto()
    UP = auto()
    """As in "six and up"."""
    DOWN = auto()
    EQUAL = auto()
    REACH = auto()
    EXCEED = auto()
    EVEN = auto()
    ODD = auto()
    PARITY = auto()
    LIKE = auto()

    # Numbers. The first three can also count cards.
    N1 = auto()
    N2 = auto()
    N3 = auto()
    NUMBER = auto()
    TENS = auto()
    PLUS = auto()
    MINUS = auto()
    SUBTRACT = auto()
    DASH = auto()
    DOT = auto()
    TABLE = auto()
    CITES = auto()
    """As in "I take the 8"."""

    # What joins them
    OF = auto()
    """Also "than"."""
    TO = auto()
    AND = auto()
    OR = auto()
    BETWEEN = auto()
    IS = auto()
    NO = auto()
    ME = auto()
    GUESS = auto()
    """Announces a guess. Its value is 1 if unmistakable ("my guess"), and 0 if not ("I think")."""

    # What no legal question contains
    NOT = auto()
    WHAT = auto()
    MINE = auto()
    MATH = auto()
    REPEAT = auto()
    """As in "duplicates" or "consecutive". Its value is 1 for "the same"."""
    ONLY = auto()
    PICKING = auto()
    """As in "your even cards"."""
    ABOUT = auto()
    TOLD = auto()
    """A word about the past, or about something other than cards: "was", "minutes"."""
    ASIDE = auto()
    """Marks a move as quoted, hypothetical or postponed: "said", "suppose", "later"."""

    # The rest of a message
    FILLER = auto()
    THING = auto()
    """As in "something": filler, unless it is compared, when it means a card."""
    JUST = auto()
    """A filler, unless it says that there are no other cards."""
    OTHER = auto()
    """A filler, unless it asks for one more card."""
    THAT = auto()
    """A filler, unless it points back at a table card."""
    HEDGE = auto()
    """An "if" or a "perhaps": a filler only in what is plainly a question."""
    STRESS = auto()
    """An emphatic particle: filler, but straight after the subject it suggests a remark."""
    YOURS = auto()
    """The word "your". Also inserted after a word for cards that has the suffix for "your"."""
    LOOSE = auto()
    """Marks the next word as one that is often not about cards: "is there"."""
    OPENER = auto()
    """A greeting or a "well". It is treated as a comma."""
    TITLE = auto()
    """An opener that goes with a name, such as "Mr" or "dear"."""
    KIN = auto()
    """A word such as "brother": an opener, except in "your big brother"."""
    REMARK = auto()
    """An opener such as "wow", after which a question needs a question mark."""
    RETRACT = auto()
    """As in "never mind": an opener, unless it follows the move and takes it back."""
    AMEND = auto()
    """As in "six, no wait, seven"."""
    INCLUDED = auto()
    """As in "six counts too"."""
    YES = auto()
    OR_TALK = auto()
    """Marks the next word as an everyday one, unless a word for cards follows it."""
    ASKING = auto()
    """Words that act as a question mark: "tell me", "or not"."""
    MARK = auto()
    """A question mark."""
    STOP = auto()
    """A full stop or an exclamation mark."""
    BREAK = auto()
    STRAY = auto()
    """An unknown word."""
    SLIPPED = auto()
    """Inserted after a typo that may have been corrected to a word with no effect on the move."""
    PERSON = auto()

    # Phrases, which only the rewrite rules produce
    THAN = auto()
    """A number after "than"."""
    WORKED = auto()
    """A number that was worked out."""
    LAID = auto()
    """A table card."""
    """Several table cards, by their sum."""
    OFF_TABLE = auto()
    RANGE = auto()
    TWO = auto()
    SOME = auto()
    """Two particular cards. The value is the index of the card left out."""
    SPREAD = auto()
    YARDSTICK = auto()
    """Marks a reversed comparison: "is 8 more than your middle card?"."""


class Word(NamedTuple):
    """A word or a phrase."""

    tag: Tag
    value: int = 0


Words = Sequence[Word]

EVERYDAY_WORD = Word(Tag.STRAY, 1)
"""A known word from outside the game, so it is neither a name nor a typo."""

CLASSES = {
    "PADDING": "FILLER THING JUST OTHER THAT HEDGE STRESS YOURS LOOSE",
    "OPENING": "OPENER TITLE KIN REMARK RETRACT YES",
    "PAUSE": "BREAK MARK STOP",
    "SIDE": "LEFT RIGHT",
    "N": "N1 N2 N3 NUMBER WORKED LAID",
    "PLACE": "LOW MID HIGH SMALL BIG ORD LAST PENULT",
    "OWN": "LOW MID HIGH",
    "THEM": "CARDS HAND",
    "THAN_WORD": "MORE LESS",
    "BEYOND": "OVER UNDER",
    "BOUND": "LEAST MOST",
    "ONWARD": "UP DOWN REACH",
    "COMPARES": "MORE LESS OVER UNDER LEAST MOST UP DOWN EQUAL REACH EXCEED EVEN ODD",
}
"""Shorthands for sets of tags, for use in `pattern` and `tags_in`."""


@cache
def tags_in(names: str) -> frozenset[Tag]:
    return frozenset(
        Tag[each] for name in names.split() for each in CLASSES.get(name, name).split()
    )


def pattern(text: str) -> re.Pattern[str]:
    """Compile a regex in which each tag or class name matches one word. Spaces are ignored."""
    spelled = re.sub(r"[A-Z][A-Z0-9_]*", lambda name: f"[{''.join(tags_in(name[0]))}]", text)
    return re.compile(spelled.replace(" ", ""))


def spell(words: Iterable[Word]) -> str:
    """The words as a string of tag characters, for a `pattern` to match."""
    return "".join([word.tag for word in words])


def number(value: int) -> Word:
    return Word({1: Tag.N1, 2: Tag.N2, 3: Tag.N3}.get(value, Tag.NUMBER), value)


Builder = Callable[[Sequence[Words], tuple[int, ...]], Words | None]
"""Builds a replacement from a match's groups (0 is the whole) and the table. None skips it."""


class Rule:
    """A rewrite rule: replaces each match of a pattern with `result`.

    A string result lists tag names and group numbers. "THAN:1" is a THAN with group 1's value.
    """

    def __init__(self, phrase: str, result: str | Builder) -> None:
        self.pattern = pattern(phrase)
        self._build = _from_text(result) if isinstance(result, str) else result

    def apply(self, words: Words, spelled: str, table: tuple[int, ...]) -> Words:
        rewritten: list[Word] = []
        done = 0
        for found in self.pattern.finditer(spelled):
            groups = [words[slice(*span)] for span in found.regs]
            if (built := self._build(groups, table)) is not None:
                rewritten += (*words[done : found.start()], *built)
                done = found.end()
        return [*rewritten, *words[done:]]


def rewrite(words: Words, rules: Iterable[Rule], table: tuple[int, ...] = ()) -> Words:
    spelled = spell(words)
    for rule in rules:
        if rule.pattern.search(spelled):
            words = rule.apply(words, spelled, table)
            spelled = spell(words)
    return words


def _from_text(result: str) -> Builder:
    parts = [part.partition(":") for part in result.split()]

    def build(groups: Sequence[Words], _table: tuple[int, ...]) -> Words:
        built: list[Word] = []
        for name, _, source in parts:
            if name.isdigit():
                built += groups[int(name)]
            else:
                built.append(Word(Tag[name], groups[int(source)][0].value if source else 0))
        return built

    return build
