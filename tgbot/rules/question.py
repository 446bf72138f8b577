"""A question is a subject, a relation and a reference."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from tgbot.rules.cards import Code, Table
from tgbot.rules.house_rules import Questions

MAX_CITED_CARDS = 3
PLAIN_NUMBERS = range(34)


class Subject(StrEnum):
    LOWEST = auto()
    MIDDLE = auto()
    HIGHEST = auto()
    ANY = auto()
    PAIR = auto()
    TOTAL = auto()
    SPREAD = auto()

    def measure(self, code: Code) -> tuple[int, ...]:
        """The numbers asked about. The answer is yes if one of them fits."""
        low, middle, high = code
        match self:
            case Subject.LOWEST:
                return (low,)
            case Subject.MIDDLE:
                return (middle,)
            case Subject.HIGHEST:
                return (high,)
            case Subject.ANY:
                return code
            case Subject.PAIR:
                return low + middle, low + high, middle + high
            case Subject.TOTAL:
                return (low + middle + high,)
            case Subject.SPREAD:
                return (high - low,)


ONE_CARD = (Subject.LOWEST, Subject.MIDDLE, Subject.HIGHEST)


class Relation(StrEnum):
    GREATER = auto()
    LESS = auto()
    EQUAL = auto()
    PARITY = auto()

    def holds(self, number: int, value: int) -> bool:
        match self:
            case Relation.GREATER:
                return number > value
            case Relation.LESS:
                return number < value
            case Relation.EQUAL:
                return number == value
            case Relation.PARITY:
                return number % 2 == value % 2


COMPARISONS = (Relation.GREATER, Relation.LESS, Relation.EQUAL)


class Claim(NamedTuple):
    """What a question means, whichever cards it cites."""

    subject: Subject
    relation: Relation
    value: int

    def holds_for(self, code: Code) -> bool:
        return any(self.relation.holds(n, self.value) for n in self.subject.measure(code))


@dataclass(frozen=True, slots=True)
class Reference:
    """The value compared with: a sum or difference of table cards (by index), or a number."""

    plus: tuple[int, ...] = ()
    minus: tuple[int, ...] = ()
    number: int | None = None

    @property
    def cited(self) -> tuple[int, ...]:
        return self.plus + self.minus

    def value(self, table: Table) -> int:
        if self.number is not None:
            return self.number
        total = 0
        for position in self.plus:
            total += table[position]
        for position in self.minus:
            total -= table[position]
        return total

    def is_legal(self, table: Table, questions: Questions) -> bool:
        cited = self.cited
        if self.number is not None:
            return questions is Questions.FREE and not cited and self.number in PLAIN_NUMBERS
        return (
            1 <= len(cited) <= MAX_CITED_CARDS
            and len(set(cited)) == len(cited)
            and 0 <= min(cited) <= max(cited) < len(table)
            and self.value(table) >= 0
        )


@dataclass(frozen=True, slots=True)
class Question:
    subject: Subject
    relation: Relation
    reference: Reference

    def claim(self, table: Table) -> Claim:
        value = self.reference.value(table)
        if self.relation is Relation.PARITY:
            value %= 2
        return Claim(self.subject, self.relation, value)


@lru_cache(maxsize=1024)
def table_references(table: Table) -> Mapping[int, Reference]:
    """Every value the table can make, in rising order, each with the fewest cards that make it."""
    simplest: dict[int, Reference] = {}
    for size in range(1, MAX_CITED_CARDS + 1):
        for subtracted in range(size):
            for cited in combinations(range(len(table)), size):
                for minus in combinations(cited, subtracted):
                    reference = Reference(tuple(i for i in cited if i not in minus), minus)
                    simplest.setdefault(reference.value(table), reference)
    return {value: simplest[value] for value in sorted(simplest) if value >= 0}


def references(table: Table, questions: Questions) -> Mapping[int, Reference]:
    """Every value a question may use, each with its simplest reference."""
    if questions is Questions.FREE:
        return {number: Reference(number=number) for number in PLAIN_NUMBERS}
    return table_references(table)
