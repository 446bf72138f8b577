"""Resolves table cards and arithmetic to numbers: "the first card on the table", "8 plus 11"."""

from collections.abc import Sequence

from tgbot.parser.tags import Rule, Tag, Word, Words, tags_in

Table = tuple[int, ...]
Groups = Sequence[Words]

_FROM_THE_TOP = tags_in("HIGH BIG LAST PENULT")
_PLACE, _N = tags_in("PLACE"), tags_in("N")
_OFF_TABLE = [Word(Tag.OFF_TABLE)]
_A_PLACE = "(?: CARD? ORD CARD? (?: BIG | SMALL | HIGH | LOW ) | CARD? PLACE ) CARD?"
_ON_THE_TABLE = "(?: OF? CARDS )? (?: OF | IN | MID )? TABLE (?: CARDS | CARD (?! PLACE ) )?"


def _by_place(groups: Groups, table: Table) -> Words:
    places = [word for word in groups[1] if word.tag in _PLACE]
    first, last = places[0], places[-1]
    if first.tag is Tag.MID:
        middle = set(table[(len(table) - 1) // 2 : len(table) // 2 + 1])
        return [Word(Tag.LAID, *middle)] if len(middle) == 1 else _OFF_TABLE
    rank = first.value if first.tag is Tag.ORD else 2 if first.tag is Tag.PENULT else 1
    cards = table[::-1] if last.tag in _FROM_THE_TOP else table
    return [Word(Tag.LAID, cards[rank - 1])] if rank <= len(cards) else _OFF_TABLE


def _and_by_place(groups: Groups, table: Table) -> Words:
    return [*_by_place(groups, table), *groups[2]]


def _several(groups: Groups, table: Table) -> Words:
    """Expand a run of table cards: "the first two cards" becomes, say, "6 and 8"."""
    count = next(word.value for word in groups[0] if word.tag in _N)
    place = next(word for word in groups[0] if word.tag in _PLACE)
    spare = len(table) - count
    if spare < 0 or place.value > 1 or (place.tag is Tag.MID and spare % 2):
        return _OFF_TABLE
    start = spare // 2 if place.tag is Tag.MID else spare * (place.tag in _FROM_THE_TOP)
    cards = table[start : start + count]
    return [word for card in cards for word in (Word(Tag.AND), Word(Tag.LAID, card))][1:]


def _by_value(groups: Groups, table: Table) -> Words:
    value = groups[2][0].value
    if value in table:
        return [Word(Tag.LAID, value)]
    is_a_place = groups[1] and 0 < value <= min(len(table), 3)
    return [Word(Tag.LAID, table[value - 1]) if is_a_place else Word(Tag.NUMBER, value)]


def _dash(groups: Groups, table: Table) -> Words:
    """Read "11-6" as a subtraction if both are table cards, larger first; otherwise as a range."""
    first, second = groups[1][0].value, groups[2][0].value
    if first > second and first in table and second in table:
        return [*groups[1], Word(Tag.MINUS), *groups[2]]
    return [Word(Tag.RANGE)]


def _range(groups: Groups, _: Table) -> Words | None:
    """Read "4 up to 8" as a range, unless «تا» is counting cards: "among the three, a 6"."""
    first, up_to, second = groups[2]
    return [*groups[1], Word(Tag.RANGE)] if first.value < second.value and not up_to.value else None


def total_of(words: Words) -> int:
    total, sign = 0, 1
    for word in words:
        if word.tag in _N:
            total += sign * word.value
        elif word.tag in (Tag.PLUS, Tag.MINUS, Tag.DASH):
            sign = 1 if word.tag is Tag.PLUS else -1
    return total


def _work_out(groups: Groups, _: Table) -> Words:
    total = total_of(groups[0])
    return [Word(Tag.WORKED, total) if total >= 0 else Word(Tag.MATH)]


def _difference(groups: Groups, _: Table) -> Words:
    return [Word(Tag.WORKED, abs(groups[1][0].value - groups[2][0].value))]


def _said_twice(groups: Groups, _: Table) -> Words | None:
    first, *_between, second = groups[0]
    return [first] if first.value == second.value else None


POINTING = (
    # "The three bigger cards of the table"
    Rule("(?<= CARD ) MORE (?= TABLE )", "BIG"),
    Rule("(?<= CARD ) LESS (?= TABLE )", "SMALL"),
    Rule("(?<= N | CARDS ) MID (?= TABLE )", ""),
    Rule(
        f"(?: N2 | N3 ) TA? (?: OF? CARDS | CARD )? PLACE (?: CARDS | CARD )? {_ON_THE_TABLE}",
        _several,
    ),
    Rule(f"PLACE (?: N2 | N3 ) (?: CARDS | CARD )? {_ON_THE_TABLE}", _several),
    Rule(f"({_A_PLACE}) {_ON_THE_TABLE}", _by_place),
    Rule("(CARD)? (N) CARD? (?: OF | IN )? TABLE", _by_value),
    # In "the first and the last card of the table", both are the table's.
    *[Rule(f"({_A_PLACE}) ( (?: AND | PLUS | MINUS ) LAID )", _and_by_place)] * 2,
    Rule(
        f"(LAID (?: AND | PLUS | MINUS )) ({_A_PLACE})",
        lambda g, table: [*g[1], *_by_place([g[0], g[2]], table)],
    ),
)
"""The rules that only identify table cards, and do no arithmetic."""

RULES = (
    *POINTING,
    Rule("(?<= OF | TO | AND | PLUS | MINUS | LIKE | EQUAL | BEYOND ) CARD (N)", "1"),
    Rule("(?<= N ) DOT (?= N )", "MATH"),
    Rule("(?<= PLUS N ) DASH (?= N ) | (?<= N ) DASH (?= N PLUS )", "MINUS"),
    Rule("(N) DASH (N)", _dash),
    Rule("(PLACE CARD?) N TA N (?! TA | CARD )", "1 RANGE"),
    Rule("(BETWEEN | OF | THEM | DIFF) (N TA N) (?! TA | CARD )", _range),
    Rule("(?<= N ) DASH (?= N )", "MINUS"),
    Rule("N (?: (?: PLUS | MINUS ) N )+", _work_out),
    Rule("(?<= OF | TO | EQUAL | BEYOND ) SUM (?: N2 | N3 ) TA? CARD (?= N AND )", "SUM"),
    Rule("SUM OF? (?: CARDS | CARD )? N (?: AND? N )? (?: AND | TO ) N (?! TA | CARD )", _work_out),
    Rule("(?<= OF | TO | EQUAL | BEYOND ) N (?: AND N ){1,2} SUM (?= COMPARES | $ )", _work_out),
    Rule("DIFF (?: OF | BETWEEN )? (?: CARDS | CARD )? (N) (?: AND | TO ) (N)", _difference),
    Rule("(WORKED (?: (?: PLUS | MINUS ) N )+)", _work_out),
    Rule("(?<= OF | TO | EQUAL | BEYOND ) (?: SUM | DIFF ) (WORKED)", "1"),
    Rule("N WORKED | WORKED EQUAL? N | N LAID | LAID N", _said_twice),
)
