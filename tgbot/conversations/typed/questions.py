"""The grammar of a typed question: a subject, a relation and a number, in any usual order."""

from collections import Counter

from tgbot.conversations.typed.guesses import numbers_in
from tgbot.conversations.typed.spelling import normalise
from tgbot.conversations.typed.words import Kind, Word, words
from tgbot.rules.cards import CODE_LENGTH
from tgbot.rules.question import Relation, Subject
from tgbot.screens.drafts import MAX_VALUE, QuestionDraft

_PLACES = {Kind.LOWEST: Subject.LOWEST, Kind.MIDDLE: Subject.MIDDLE, Kind.HIGHEST: Subject.HIGHEST}
_SUBJECTS = {
    **{frozenset({kind}): subject for kind, subject in _PLACES.items()},
    frozenset({Kind.ANY}): Subject.ANY,
    frozenset({Kind.SUM, Kind.PAIR}): Subject.PAIR,
    frozenset({Kind.SUM, Kind.PAIR, Kind.ANY}): Subject.PAIR,
    frozenset({Kind.SUM}): Subject.TOTAL,
    frozenset({Kind.SUM, Kind.ALL}): Subject.TOTAL,
    frozenset({Kind.DIFFERENCE}): Subject.SPREAD,
    frozenset({Kind.DIFFERENCE, Kind.LOWEST, Kind.HIGHEST}): Subject.SPREAD,
}
_SUBJECT_WORDS = set().union(*_SUBJECTS)
_ORDERINGS = {Kind.GREATER, Kind.LESS, Kind.AT_LEAST, Kind.AT_MOST}
_RELATION_WORDS = {*_ORDERINGS, Kind.EQUAL, Kind.EVEN, Kind.ODD}
_OR_EQUAL = {Kind.GREATER: Kind.AT_LEAST, Kind.LESS: Kind.AT_MOST}


class Inexpressible(Exception):
    """The text was understood well enough to know that no legal question means it."""


def read_question(text: str) -> QuestionDraft | None:
    """What was understood for certain; None if the text is no question at all."""
    sentence = _fold_arithmetic(list(words(normalise(text))))
    kinds = Counter(word.kind for word in sentence)
    about_cards = kinds.keys() & {*_SUBJECT_WORDS, Kind.CARD}
    compares = kinds.keys() & {*_RELATION_WORDS, Kind.NUMBER}
    if not compares and (kinds[Kind.UNKNOWN] or not about_cards):
        return None
    if not about_cards and kinds[Kind.UNKNOWN] and not kinds[Kind.HAVE]:
        return None
    if kinds[Kind.BEYOND] or kinds[Kind.PLUS]:
        raise Inexpressible

    subject = _subject(sentence, kinds)
    if kinds[Kind.UNKNOWN]:
        # An unknown word may turn the comparison into anything.
        return QuestionDraft(subject=subject)
    relation, value = _comparison(sentence, kinds)
    if subject is None and relation is Relation.EQUAL and not kinds[Kind.EQUAL]:
        return None
    return QuestionDraft(subject=subject, relation=relation, value=value, plain=value is not None)


def read_value(text: str) -> int | None:
    """The number, if the text is only that: "12", "than twelve", "7 plus 5". A guess is none."""
    sentence = [word for word in words(normalise(text)) if word.kind is not Kind.OF]
    if sentence and sentence[-1].text == "تا":  # A counting word here, not "up to".
        sentence.pop()
    adds = any(word.kind is Kind.PLUS for word in sentence)
    if len(numbers_in(text) or ()) == CODE_LENGTH and not adds:
        return None
    match _fold_arithmetic(sentence):
        case [Word(Kind.NUMBER, _, value)] if 0 <= value <= MAX_VALUE:
            return value
    return None


def _fold_arithmetic(sentence: list[Word]) -> list[Word]:
    """Work out "7 plus 3", and read "10 (7 plus 3)" as one number."""
    folded: list[Word] = []
    for word in sentence:
        match [earlier.kind for earlier in folded[-2:]], word.kind:
            case [Kind.NUMBER, Kind.PLUS | Kind.MINUS as sign], Kind.NUMBER:
                total = folded[-2].value + (word.value if sign is Kind.PLUS else -word.value)
                folded[-2:] = [Word(Kind.NUMBER, "", total)]
            case _:
                folded.append(word)
    return [
        word
        for before, word in zip([None, *folded], folded, strict=False)
        if word.text or not (before and before.kind is Kind.NUMBER and before.value == word.value)
    ]


def _subject(sentence: list[Word], kinds: Counter[Kind]) -> Subject | None:
    order = [word.kind for word in sentence if word.kind in {*_SUBJECT_WORDS, Kind.MINUS}]
    if order == [Kind.HIGHEST, Kind.MINUS, Kind.LOWEST]:
        return Subject.SPREAD
    # "At least one ... a card" says one thing twice; "the lowest ... the lowest" does not.
    named = [kind for kind in order if kind in _PLACES] + list(set(order) - _PLACES.keys())
    subject = _SUBJECTS.get(frozenset(named)) if len(named) == len(set(named)) else None
    if (named and subject is None) or (kinds[Kind.BETWEEN] and subject is not Subject.SPREAD):
        raise Inexpressible
    return subject or (Subject.ANY if kinds[Kind.HAVE] else None)


def _comparison(sentence: list[Word], kinds: Counter[Kind]) -> tuple[Relation | None, int | None]:
    numbers = [word.value for word in sentence if word.kind is Kind.NUMBER]
    said = [word.kind for word in sentence if word.kind in _RELATION_WORDS]
    or_equal = len(said) == 2 and Kind.EQUAL in said and bool(_ORDERINGS.intersection(said))
    if or_equal:
        said.remove(Kind.EQUAL)
    if len(numbers) > 1 or len(said) > 1 or (kinds[Kind.OR] and not or_equal):
        raise Inexpressible
    if not all(0 <= number < MAX_VALUE for number in numbers):
        raise Inexpressible
    kind, number = next(iter(said), None), next(iter(numbers), None)

    if kind in (Kind.EVEN, Kind.ODD):
        remainder = int(kind is Kind.ODD)
        if number is not None and not (kinds[Kind.LIKE] and number % 2 == remainder):
            raise Inexpressible
        return Relation.PARITY, remainder
    if number is None:
        unfinished = {
            Kind.GREATER: Relation.GREATER,
            Kind.LESS: Relation.LESS,
            Kind.EQUAL: Relation.EQUAL,
        }
        return (unfinished.get(kind) if kind and not or_equal else None), None
    if kinds[Kind.LIKE]:
        return None, None

    order = [word.kind for word in sentence]
    at = order.index(Kind.NUMBER)
    if kind is None or kind is Kind.EQUAL:
        left_hanging = at > 0 and sentence[at - 1].text in ("از", "than", "then")
        return (None, None) if left_hanging else (Relation.EQUAL, number)
    return _ordering(order, at, _OR_EQUAL.get(kind, kind) if or_equal else kind, number)


def _ordering(
    order: list[Kind], at: int, kind: Kind, number: int
) -> tuple[Relation | None, int | None]:
    """Settle which side is said to be the greater: "7 is more than your lowest" runs backwards."""
    subjects = [i for i, other in enumerate(order) if other in _SUBJECT_WORDS]
    is_yardstick = at > 0 and order[at - 1] in {Kind.OF, Kind.EQUAL, *_ORDERINGS}
    comes_first = bool(subjects) and at < subjects[0]
    strict = kind in (Kind.GREATER, Kind.LESS)
    upwards = kind in (Kind.GREATER, Kind.AT_LEAST)
    if not is_yardstick:
        if comes_first and strict and {Kind.OF, kind}.intersection(order[at : subjects[0]]):
            upwards = not upwards
        elif comes_first or strict:
            return None, None
    if upwards:
        return Relation.GREATER, number if strict else number - 1
    return Relation.LESS, number if strict else number + 1
