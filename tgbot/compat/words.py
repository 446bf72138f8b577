"""The released word reader, with its `vocabulary.txt`. The bot no longer uses it."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple


class Kind(Enum):
    LOWEST = auto()
    MIDDLE = auto()
    HIGHEST = auto()
    ANY = auto()
    PAIR = auto()
    ALL = auto()
    SUM = auto()
    DIFFERENCE = auto()
    CARD = auto()
    HAVE = auto()

    GREATER = auto()
    LESS = auto()
    AT_LEAST = auto()
    AT_MOST = auto()
    EQUAL = auto()
    EVEN = auto()
    ODD = auto()

    NUMBER = auto()
    PLUS = auto()
    MINUS = auto()
    OF = auto()
    """Also "than": Persian has one word for both."""
    LIKE = auto()
    OR = auto()
    BETWEEN = auto()
    GUESS = auto()
    BEYOND = auto()
    """Known to mean something that no question can express."""
    FILLER = auto()
    UNKNOWN = auto()


class Word(NamedTuple):
    kind: Kind
    text: str
    value: int = 0


_PERSIAN_NUMBERS = (
    "صفر یک|یه دو سه چهار|چار پنج شش|شیش هفت هشت نه ده یازده دوازده سیزده چهارده|چارده "
    "پانزده|پونزده شانزده|شونزده هفده|هیفده|هیوده هجده|هیجده|هیژده|هژده نوزده بیست"
)
_ENGLISH_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {"سی": 30, "thirty": 30} | {
    spelling: value
    for numbers in (_PERSIAN_NUMBERS, _ENGLISH_NUMBERS)
    for value, spellings in enumerate(numbers.split())
    for spelling in spellings.split("|")
}
_NUMBER = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_UNIT = "|".join(word for word, value in NUMBER_WORDS.items() if 0 < value < 10)
_LISTS = {
    "number": _NUMBER,
    "unit": _UNIT,
    "more": "بزرگ|بیش|بالا|زیاد",
    "fewer": "کوچک|کوچیک|کم|پایین",
    "card": "کارت|عدد|شماره|رقم|ورق|برگ",
}
_ENDINGS = "".join(
    f"(?:_(?:{ending}))?"
    for ending in ("هایی?|ها|ا", "یی?", "ات|ت|اش|ش|تون|تان|شون|شان", "ه|ست|است|ن|ند|و")
)
_WORD_END = r"(?:(?<![^\W\d])|(?![^\W\d]))"


def _read_vocabulary() -> Iterator[tuple[Kind, re.Pattern[str]]]:
    lists = {name: f"(?:{pattern})" for name, pattern in _LISTS.items()}
    for line in Path(__file__).with_name("vocabulary.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            kind, pattern = line.split(maxsplit=1)
            pattern = pattern.format_map(lists).replace("~", _ENDINGS).replace("_", " ?")
            yield Kind[kind], re.compile(f"(?:{pattern}){_WORD_END}")


_PATTERNS = list(_read_vocabulary())
_ANY_WORD = re.compile(r"\w+")


def words(normalised: str) -> Iterator[Word]:
    """Every word that carries meaning. Fillers and punctuation are passed over."""
    at = 0
    while at < len(normalised):
        word = None if normalised[at] == " " else _word_at(normalised, at)
        at += len(word.text) if word else 1
        if word and word.kind is not Kind.FILLER:
            yield word


def _word_at(text: str, at: int) -> Word | None:
    for kind, pattern in _PATTERNS:
        if (found := pattern.match(text, at)) and found[0]:
            return Word(kind, found[0], _value(found[0]) if kind is Kind.NUMBER else 0)
    unknown = _ANY_WORD.match(text, at)
    return Word(Kind.UNKNOWN, unknown[0]) if unknown else None


def _value(number: str) -> int:
    if digits := re.match(r"\d+", number):
        return int(digits[0])
    first = re.match(_NUMBER, number)
    assert first is not None
    value = NUMBER_WORDS[first[0]]
    unit = (
        re.match(rf"(?: ?و ?|[ -]?(?=[a-z]))({_UNIT})", number[first.end() :])
        if value >= 20
        else None
    )
    return value + (NUMBER_WORDS[unit[1]] if unit else 0)


def is_unknown(word: str) -> bool:
    return [found.kind for found in words(word)] == [Kind.UNKNOWN]
