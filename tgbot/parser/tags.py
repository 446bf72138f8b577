"""What words and phrases can mean, and patterns over those meanings."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple


class Tag(StrEnum):
    """Each is one character, so that a sentence is a string and a phrase a regular expression."""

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
    """The value of either is 1 in a language that is shown from the right."""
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
    """The counting word, which also means "up to". Its value is 1 in "three of them"."""
    JOFT = auto()
    """A pair; in Dari, even."""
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
    """Its value is 1 if it could hardly announce anything else."""

    # What no question can hold
    NOT = auto()
    WHAT = auto()
    MINE = auto()
    MATH = auto()
    REPEAT = auto()
    """Its value is 1 if it means that cards are alike."""
    ONLY = auto()
    PICKING = auto()
    """As in "your even cards"."""
    ABOUT = auto()
    TOLD = auto()
    """It reports the past, or counts something other than cards."""
    ASIDE = auto()
    """Whatever move stands with it is quoted, supposed or put off, rather than made."""

    # The rest of a message
    FILLER = auto()
    THING = auto()
    """A filler, unless it is compared: then it is a card."""
    JUST = auto()
    """A filler, unless it says that there are no other cards."""
    OTHER = auto()
    """A filler, unless it asks for one more card."""
    THAT = auto()
    """A filler, unless it points back at a table card."""
    HEDGE = auto()
    """An "if" or a "perhaps": a filler only in what is plainly a question."""
    STRESS = auto()
    """A filler, but a remark often has one straight after its subject."""
    YOURS = auto()
    """Also follows each word for cards that ends in "your"."""
    LOOSE = auto()
    """The next word is often said of things other than cards."""
    OPENER = auto()
    """A greeting or a "well": in speech, it stands for a comma."""
    TITLE = auto()
    """An opener that goes with a name."""
    KIN = auto()
    """An opener, unless it is someone's "big brother"."""
    REMARK = auto()
    """An opener such as "wow", after which a question needs its mark."""
    RETRACT = auto()
    """An opener, unless it follows the move and takes it back."""
    AMEND = auto()
    """As in "six, no wait, seven"."""
    INCLUDED = auto()
    """As in "six counts too"."""
    YES = auto()
    OR_TALK = auto()
    """The next word is an everyday one, unless cards follow it."""
    ASKING = auto()
    """It stands for a question mark."""
    MARK = auto()
    """A question mark."""
    STOP = auto()
    """A full stop or an exclamation mark."""
    BREAK = auto()
    STRAY = auto()
    """An unknown word."""
    SLIPPED = auto()
    """Follows a word that may have been corrected into one that changes nothing."""
    PERSON = auto()

    # Phrases
    THAN = auto()
    """A number after "than"."""
    WORKED = auto()
    """A number that was worked out."""
    LAID = auto()
    """A table card."""
    ROW = auto()
    """Several table cards, by their sum."""
    OFF_TABLE = auto()
    RANGE = auto()
    TWO = auto()
    SOME = auto()
    """Two particular cards, by the place that they leave out."""
    SPREAD = auto()
    YARDSTICK = auto()
    """The subject follows "than"."""


class Word(NamedTuple):
    """A word or a phrase."""

    tag: Tag
    value: int = 0


Words = Sequence[Word]

EVERYDAY_WORD = Word(Tag.STRAY, 1)
"""From outside the game, but known: it is no name, and no slip."""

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
"""Names in patterns that stand for several tags."""


@cache
def tags_in(names: str) -> frozenset[Tag]:
    return frozenset(
        Tag[each] for name in names.split() for each in CLASSES.get(name, name).split()
    )


def pattern(text: str) -> re.Pattern[str]:
    """A regular expression in which the names of tags stand for words."""
    spelled = re.sub(r"[A-Z][A-Z0-9_]*", lambda name: f"[{''.join(tags_in(name[0]))}]", text)
    return re.compile(spelled.replace(" ", ""))


def spell(words: Iterable[Word]) -> str:
    return "".join([word.tag for word in words])


def number(value: int) -> Word:
    return Word({1: Tag.N1, 2: Tag.N2, 3: Tag.N3}.get(value, Tag.NUMBER), value)


Builder = Callable[[Sequence[Words], tuple[int, ...]], Words | None]
"""From a match's groups, the whole first, and the table. None leaves the words as they are."""


class Rule:
    """Replaces each match of a pattern.

    A result in text lists tags, and groups by number: "THAN:1" takes its value from group 1.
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
