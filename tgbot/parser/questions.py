"""Parses a question: a subject and one comparison, with no word left over."""

from dataclasses import replace
from typing import NamedTuple

from tgbot.parser import subjects, table_cards
from tgbot.parser.meanings import Asked, Trouble
from tgbot.parser.tags import Tag, Word, Words, pattern, rewrite, spell, tags_in
from tgbot.rules.question import Relation, Subject

_TROUBLES = {
    Tag.TOLD: Trouble.UNKNOWN,
    Tag.MINE: Trouble.OWN_CARDS,
    Tag.REPEAT: Trouble.REPEATS,
    Tag.MATH: Trouble.ARITHMETIC,
    Tag.WHAT: Trouble.NOT_YES_OR_NO,
    Tag.ONLY: Trouble.COUNTING,
    Tag.PICKING: Trouble.PICKING,
    Tag.OFF_TABLE: Trouble.WHICH_TABLE_CARD,
    Tag.TABLE: Trouble.WHICH_TABLE_CARD,
    Tag.RANGE: Trouble.RANGE,
}
_NUMBERS, _COMPARING = tags_in("N THAN"), tags_in("COMPARES")
_UPWARDS = tags_in("MORE OVER LEAST UP REACH EXCEED")
_OF_CARDS = subjects.PHRASES - {Tag.HAVE, Tag.ANY, Tag.ALL, Tag.NONE}

_NAMING_CARDS = (subjects.PHRASES | {Tag.CARD}) - tags_in("THEM HAVE AMONG")

_V, _WAY = "(?: N | THAN )", "(?: THAN_WORD | BEYOND )"
_OR_EQUAL = f"(?: {_WAY} OF? (?: OR | AND )? EQUAL | EQUAL (?: OR | AND )? {_WAY} )"
_STRICT = pattern(f"THAN {_WAY} | {_WAY} THAN | BEYOND N | {_V} EXCEED | EXCEED {_V}")
_WITHOUT_THAN = pattern("THAN_WORD N")
_INCLUSIVE = pattern(
    f"BOUND EQUAL? N | N BOUND | {_V} ONWARD | ONWARD N | LEAST N REACH"
    f"| EQUAL? N (?: OR | AND ) {_WAY} OF?"
    f"| {_OR_EQUAL} {_V} | {_V} {_OR_EQUAL} | {_WAY} THAN OR EQUAL | THAN {_WAY} OR EQUAL"
)
_BACKWARDS = pattern(
    f"N (?: {_WAY} | {_OR_EQUAL} ) YARDSTICK | N YARDSTICK (?: {_WAY} | {_OR_EQUAL} )"
)
_SIGN_FIRST = pattern(f"N (?: {_OR_EQUAL} | BEYOND ) (?= OWN | SUM | DIFF | SPREAD )")
_EQUAL = pattern("EQUAL? N | N EQUAL | LIKE LAID")
_PARITY = pattern("(?: LIKE N )? (?: EVEN | ODD ) | (?: EVEN | ODD ) LIKE N")
_SAME_PARITY = pattern("PARITY (?: LIKE | EQUAL )? N EQUAL? | (?: LIKE | EQUAL ) N PARITY")
_A_RANGE = pattern(f"BETWEEN {_V} | {_V} TA N")
_EITHER_PARITY = pattern("EVEN OR ODD | ODD OR EVEN")
_LOOSE_AT_LEAST = pattern(
    "(?: THEM | AMONG | HAVE )* LEAST N (?: THEM | AMONG )* HAVE (?: THEM | AMONG )*"
    "| (?: THEM | AMONG )* HAVE LEAST N | LEAST HAVE N"
    "| LEAST (?: OWN | SUM | DIFF | AMONG | THEM ) (?: (?! REACH ) . )*"
)
"""An "at least" that may be a figure of speech: "do you have at least 6?" gets two readings."""
_FALLS_SHORT = pattern("NOT (?: REACH | EXCEED )")
""""Does not reach 15" is a way of saying "less than 15", not a negated question."""
_DENIES_ALL = pattern("NONE | NOT HAVE | ^ NOT ANY")
_DENIES_OF_ONE = pattern("HAVE .+ NOT")
"""As in "do you have a card that is not even?"."""
_ALL_UNSUMMED = pattern("ALL CARDS (?! .* SUM )")
_HAS_LAST = pattern(f"OWN .* (?: {_V} | COMPARES ) .* HAVE")


class Comparison(NamedTuple):
    relation: Relation | None = None
    value: int | None = None
    is_reworded: bool = False
    is_spelled_out: bool = True
    """False for a bare number with no comparing word, which almost any sentence can contain."""


class Question(NamedTuple):
    meanings: list[Asked] | Trouble
    is_plain: bool = True
    """The question names cards and a comparison, so it is unlikely to be chatter."""
    is_doubtful: bool = False

    @property
    def is_whole(self) -> bool:
        return not isinstance(self.meanings, Trouble) and self.meanings[0].is_whole


def read(core: Words, table: tuple[int, ...]) -> Question:
    words = rewrite(core, (*table_cards.RULES, *subjects.RULES), table)
    tags = {word.tag for word in words}
    is_of_cards = bool(
        tags & _OF_CARDS or Word(Tag.CARDS) in core or (Tag.HAVE in tags and Tag.STRAY not in tags)
    )
    for tag, trouble in _TROUBLES.items():
        if tag in tags:
            return Question(trouble if is_of_cards else Trouble.UNKNOWN)
    has_stray = bool(tags & {Tag.STRAY, Tag.ABOUT})
    if (has_stray and not is_of_cards) or _HAS_LAST.search(spell(words)):
        return Question(Trouble.UNKNOWN)
    known = [word for word in words if word.tag not in (Tag.STRAY, Tag.ABOUT, Tag.NOT)]
    comparisons = _comparisons(known, is_of_several=bool(tags & {Tag.TWO, Tag.HAVE}))
    if isinstance(comparisons, Trouble):
        is_counting = Tag.TWO in tags and Tag.SUM not in tags
        trouble = Trouble.COUNTING if is_counting else comparisons
        return Question(trouble if is_of_cards else Trouble.UNKNOWN)
    if _LOOSE_AT_LEAST.fullmatch(spell(known)) and comparisons[0].is_reworded:
        typed = next(word.value for word in known if word.tag in _NUMBERS)
        comparisons = [Comparison(Relation.EQUAL, typed), *comparisons]
    phrases, meanings = [word for word in known if word.tag in subjects.PHRASES], []
    for relation, value, is_reworded, is_spelled_out in comparisons:
        is_bare = not is_spelled_out and (has_stray or not phrases)
        asked = subjects.about(phrases, None if is_bare else relation, value)
        if isinstance(asked, Trouble):
            return Question(asked)
        meanings.append(replace(asked, is_reworded=is_reworded))
    if Tag.NOT in tags:
        return _negated(words, meanings)
    is_plain = bool(tags & _NAMING_CARDS) and comparisons[0].is_spelled_out
    # "Is your hand above 5?" need not be about every card.
    is_vague = meanings[0].of_every_card and tags.isdisjoint({Tag.ALL, Tag.CARDS})
    # Nor need "are all your cards under 14?" be about their sum.
    is_vague |= meanings[0].subject is Subject.TOTAL and bool(_ALL_UNSUMMED.match(spell(core)))
    is_vague |= Tag.NONE in tags and Tag.HAVE not in tags
    return Question(meanings, is_plain, has_stray or is_vague)


def _negated(words: Words, meanings: list[Asked]) -> Question:
    """Apply a "not". With "any card" or "every card" its scope is unclear, so it may be refused."""
    spelled, asked = spell(words), meanings[0]
    if len(meanings) == spelled.count(Tag.NOT) == 1 and asked.is_whole:
        is_of_one = asked.subject not in (Subject.ANY, Subject.PAIR)
        if _FALLS_SHORT.search(spelled) and not (asked.of_every_card or Tag.NONE in spelled):
            return Question([_turned_round(asked)], is_doubtful=Tag.STRAY in spelled)
        if is_of_one or _DENIES_ALL.search(spelled):
            return Question([replace(asked, is_negated=True)], is_doubtful=True)
        if _DENIES_OF_ONE.search(spelled) and asked.relation is not Relation.EQUAL:
            return Question([_turned_round(asked)], is_doubtful=True)
    is_of_a_move = asked.subject or (asked.relation and asked.value is not None)
    return Question(Trouble.NEGATION if is_of_a_move else Trouble.UNKNOWN)


def _turned_round(asked: Asked) -> Asked:
    assert asked.value is not None
    if asked.relation is Relation.PARITY:
        return replace(asked, value=1 - asked.value, is_reworded=True)
    relation, value, *_ = _ordering(asked.value, asked.relation is Relation.LESS, or_equal=True)
    return replace(asked, relation=relation, value=value, is_reworded=True)


def _comparisons(words: Words, *, is_of_several: bool) -> list[Comparison] | Trouble:
    """The comparison in the words. Several if ambiguous, as in "even or odd?"."""
    if turned := _SIGN_FIRST.match(spell(words)):
        words = [*words[: turned.end()], Word(Tag.YARDSTICK), *words[turned.end() :]]
    rest = [word for word in words if word.tag not in subjects.PHRASES]
    spelled, tags = spell(rest), {word.tag for word in rest}
    values = [word.value for word in rest if word.tag in _NUMBERS]
    if _EITHER_PARITY.fullmatch(spelled):
        return [Comparison(Relation.PARITY, 0), Comparison(Relation.PARITY, 1)]
    if _PARITY.fullmatch(spelled):
        parity = int(Tag.ODD in tags)
        is_consistent = all(value % 2 == parity for value in values)
        return [Comparison(Relation.PARITY, parity)] if is_consistent else Trouble.TWO_CONDITIONS
    if len(values) == 1 and (whole := _with_a_number(spelled, values[0], is_of_several)):
        return whole
    if _A_RANGE.search(spelled):
        return Trouble.RANGE
    comparing = [word.tag for word in rest if word.tag in _COMPARING]
    if len(values) + len(tags & {Tag.EVEN, Tag.ODD}) > 1 or len(comparing) > 1:
        return Trouble.TWO_CONDITIONS
    if tags & {Tag.DASH, Tag.MINUS, Tag.PLUS, Tag.SUBTRACT, Tag.DOT}:
        return Trouble.ARITHMETIC if values else Trouble.UNKNOWN
    if values:
        return [Comparison(value=None if comparing else values[0])]
    is_unfinished = tags - {Tag.OF, Tag.TO} == set(comparing)
    unfinished = {Tag.EQUAL: Relation.EQUAL} | dict.fromkeys((Tag.MORE, Tag.OVER), Relation.GREATER)
    unfinished |= dict.fromkeys((Tag.LESS, Tag.UNDER), Relation.LESS)
    return [Comparison(unfinished.get(comparing[0]) if comparing and is_unfinished else None)]


def _with_a_number(spelled: str, value: int, is_of_several: bool) -> list[Comparison]:
    if _EQUAL.fullmatch(spelled):
        return [Comparison(Relation.EQUAL, value, is_spelled_out=Tag.EQUAL in spelled)]
    if _SAME_PARITY.fullmatch(spelled):
        return [Comparison(Relation.PARITY, value % 2)]
    is_upwards = not _UPWARDS.isdisjoint(spelled)
    if _BACKWARDS.fullmatch(spelled):
        return [_ordering(value, not is_upwards, or_equal=Tag.EQUAL in spelled)]
    if _STRICT.fullmatch(spelled) or (_WITHOUT_THAN.fullmatch(spelled) and not is_of_several):
        return [_ordering(value, is_upwards, or_equal=False)]
    return [_ordering(value, is_upwards, or_equal=True)] if _INCLUSIVE.fullmatch(spelled) else []


def _ordering(value: int, is_upwards: bool, *, or_equal: bool) -> Comparison:
    if is_upwards:
        return Comparison(Relation.GREATER, value - or_equal, or_equal)
    return Comparison(Relation.LESS, value + or_equal, or_equal)
