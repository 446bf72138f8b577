"""Parses a question's subject: which of the opponent's cards it is about."""

from collections.abc import Sequence

from tgbot.parser.meanings import Asked, Trouble
from tgbot.parser.tags import Rule, Tag, Word, Words, tags_in
from tgbot.rules.cards import CARDS
from tgbot.rules.question import Relation, Subject

PHRASES = tags_in("OWN CARD THEM SUM DIFF ANY NONE ALL HAVE AMONG TWO SOME SPREAD")
"""The tags that a subject consists of once `RULES` have run."""

_IN_ORDER = (Tag.LOW, Tag.MID, Tag.HIGH)
_PLAIN = {Tag.SMALL: Tag.LOW, Tag.BIG: Tag.HIGH, Tag.LAST: Tag.HIGH, Tag.PENULT: Tag.MID}
_SUBJECT_AT = {Tag.LOW: Subject.LOWEST, Tag.MID: Subject.MIDDLE, Tag.HIGH: Subject.HIGHEST}
_HOLDING = tags_in("CARD THEM HAVE AMONG")
_NUMBERS = tags_in("N")
_A_COUNT = "(?: N2 | N3 ) (?: TA? OF? THEM | TA? CARD | TA (?: EVEN | ODD | N ) )"
_OF_TWO = "ANY? N2 (?: TA | (?= CARD | OF? THEM | OWN | SUM ) )"
_ONE_VALUE = "(?: PLACE CARD? THEM? | SUM (?: ALL | N3 TA | THREE TA? )? THEM | DIFF THEM? )"
_STEPS = "(?: ANY | A TA? | N1 | N2 | N3 | N TA )"
_MEASURE = "(?: N | THAN | COMPARES | OR )"


def _own_place(groups: Sequence[Words], _: object) -> Words:
    word = groups[1][0]
    if word.tag in _PLAIN or word.tag in _IN_ORDER:
        return [Word(_PLAIN.get(word.tag, word.tag))]
    return [Word(_IN_ORDER[word.value - 1] if word.value <= len(_IN_ORDER) else Tag.STRAY)]


def _by_rank(groups: Sequence[Words], _: object) -> Words | None:
    """Resolve "second highest" and the like.

    "Third highest" is the lowest, but is marked as doubtful: it may mean "third, the highest".
    """
    rank, is_from_top = groups[1][0].value, groups[2][0].tag in (Tag.BIG, Tag.HIGH)
    if rank == len(_IN_ORDER):
        return [Word(Tag.ABOUT), Word(Tag.LOW)] if is_from_top else [Word(Tag.HIGH)]
    return [Word(Tag.MID)] if rank == 2 else None


def _said_twice(groups: Sequence[Words], table: object) -> Words | None:
    first, second = (_own_place([(), [groups[0][at]]], table) for at in (0, -1))
    return first if first == second else None


def _steps_away(groups: Sequence[Words], _: object) -> Words:
    """Work out a relative value: "two less than 9" is 7."""
    phrase = groups[0][len(groups[1]) :]
    than = phrase.index(Word(Tag.OF)) + 1
    steps = next((w.value for at, w in enumerate(phrase) if at != than and w.tag in _NUMBERS), 1)
    value = phrase[than].value + (steps if Word(Tag.MORE) in phrase else -steps)
    return [*groups[1], Word(Tag.WORKED, value) if value >= 0 else Word(Tag.MATH)]


def _alike(groups: Sequence[Words], _: object) -> Words | None:
    """Reword "are all your cards the same?" as "is the spread 0?"."""
    is_alike = groups[1][0] != Word(Tag.REPEAT)
    return [Word(Tag.SPREAD), Word(Tag.EQUAL), Word(Tag.NUMBER, 0)] if is_alike else None


def _two_places(groups: Sequence[Words], _: object) -> Words | None:
    left_out = set(_IN_ORDER) - {groups[1][0].tag, groups[2][0].tag}
    return [Word(Tag.SOME, _IN_ORDER.index(left_out.pop()))] if len(left_out) == 1 else None


def _two_at_an_end(groups: Sequence[Words], _: object) -> Words:
    is_low = Word(Tag.LOW) in groups[0]
    return [Word(Tag.SOME, _IN_ORDER.index(Tag.HIGH if is_low else Tag.LOW))]


RULES = (
    Rule(
        "^ (?: THREE TA? | ALL (?: N3 TA? )? ) (?: CARD | OF? THEM )? (REPEAT | A CARD) $", _alike
    ),
    # In "is the sum an odd number?", "number" does not mean a card.
    Rule(
        "( (?: SUM | DIFF | PLACE ) (?: ALL | THREE | TA | THEM | CARD )* ) TO? A"
        "(?: CARD (?= EVEN | ODD | THAN_WORD | BEYOND | OF N ) | (EVEN | ODD) CARD )",
        "1 2",
    ),
    Rule("(CARD) A | (PLACE THEM?) A (?= N $ )", "1 2"),
    Rule("^ OF (?= SUM )", ""),
    Rule(f"({_ONE_VALUE}) ({_STEPS}) (THAN_WORD OF N | OF N THAN_WORD)", _steps_away),
    Rule(f"({_ONE_VALUE}) (OF N {_STEPS} THAN_WORD)", _steps_away),
    Rule("A (?! N | CARD | OF | TA | JOFT | EVEN | ODD | PLACE )", ""),
    Rule("A (?= PLACE )", "ANY"),
    Rule(
        "(?: A | N1 ) (?: TA (?= CARD | OF THEM | N | EVEN | ODD ) | (?= CARD | OF THEM ) )", "ANY"
    ),
    Rule("A (?= N ) | N1 (?= N HAVE )", "ANY"),
    Rule("A (?= EVEN | ODD )", "ANY"),
    Rule("A", ""),
    Rule("JOFT (?= HAVE $)", "REPEAT"),
    Rule("JOFT (?= CARD | OF? THEM | (?: IN | THEM | TO )* SUM | N HAVE | HAVE )", "TWO"),
    Rule("JOFT (?= .* (?: PLACE | SUM | DIFF ) )", "ABOUT EVEN"),
    Rule("JOFT", "EVEN"),
    Rule("(?<= SUM ) OF N2 $", "TWO"),
    # What follows "than" is a value, unless it counts cards.
    # "To" and "with" need a word that they go with: "does it differ from 8?" is not "is it 8?".
    Rule("^ (?= .* (?: EQUAL | REACH | LIKE | PARITY ) ) (.*?) TO (?= N )", "1"),
    Rule("(?<= SUM ) TO (?= N )", ""),
    Rule("TO (?= BOUND | THAN_WORD | BEYOND | EVEN | ODD | ANY )", ""),
    Rule(
        f"OF (?! {_A_COUNT} ) (N) (?: TA (?! N ) )?",
        "THAN:1",
    ),
    Rule("^ (THAN) (?= (?: IN | THEM )* HAVE $ )", "NUMBER:1"),
    Rule("(?<= THAN ) BIG (?! PLACE | CARD ) (?= $ | HAVE )", "MORE"),
    Rule("(?<= THAN ) SMALL (?! PLACE | CARD ) (?= $ | HAVE )", "LESS"),
    Rule("^ MORE (?= CARD . )", "HIGH"),
    Rule("^ LESS (?= CARD . )", "LOW"),
    Rule("OF ALL MORE | MORE OF ALL", "HIGH"),
    Rule("OF ALL LESS | LESS OF ALL", "LOW"),
    Rule("(?<= BOUND | BEYOND | EQUAL | DIFF ) (N) TA (?! N | CARD | OF? THEM | EVEN | ODD )", "1"),
    Rule(
        "(?<! SUM | BETWEEN | IN ) (N) TA (?= DIFF | THAN_WORD | OF CARD? PLACE )"
        "| (NUMBER) TA (?! N | HAVE | THEM | CARD )",
        "1 2",
    ),
    Rule("(SUM .* NUMBER) TA (?= HAVE )", "1"),
    Rule("^ CARD (N1 | N2 | N3) (?= THAN | N | COMPARES (?! $ ) | EVEN | ODD )", "ORD:1"),
    Rule("(ORD) CARD? ( HIGH | LOW | (?: BIG | SMALL ) (?! EQUAL ) )", _by_rank),
    Rule("PLACE (?: CARD | HAND )? (?: OWN | ORD | LAST )", _said_twice),
    Rule("(PLACE)", _own_place),
    Rule("^ ( DIFF (?: (?! N | THAN | COMPARES ) . )+ (?: N2 | N3 ) ) TA $", "1"),
    Rule("(?: ALL? N3 (?: TA | (?= CARD | OF? THEM ) ) | THREE TA? | ALL N3 (?= . ) )", "ALL"),
    Rule(
        f"{_OF_TWO} | (?<= ANY | OWN | SUM ) N2 (?= THAN | COMPARES N )",
        "TWO",
    ),
    Rule("^ (OWN) (?: OF | IN | BETWEEN )? ALL (?: CARD | THEM )", "1"),
    Rule("(?<= THEM ) (?: IN HAND | IN THEM | OF HAND )", ""),
    Rule("(?<= SUM | DIFF ) (?: OF | BETWEEN ) (?! N )", ""),
    Rule("(OWN | ANY | NONE | ALL | TWO) (?: CARD | (?: OF | IN | BETWEEN )? ALL? THEM )+", "1"),
    Rule("(?: OF? (?: IN | BETWEEN ) | OF ) (?: ALL? THEM | ALL )", "AMONG"),
    Rule("IN", ""),
    Rule("(?: CARD | CARDS )+ (OWN)", "1"),
    Rule("ALL ALL", "ALL"),
    Rule("LEAST (?= ANY | TWO )", ""),
    Rule("^ LEAST (?= (?: OWN | SUM | DIFF ) .* (?: THAN_WORD | BEYOND | EVEN | ODD ) )", ""),
    Rule("HIGH (?= DIFF )", ""),
    Rule("(?: OF | BETWEEN )? (OWN) TA (OWN)", "1 AND 2"),
    Rule("HIGH (?: MINUS | DASH ) LOW | LOW OF HIGH SUBTRACT | OF HIGH LOW SUBTRACT", "SPREAD"),
    Rule(f"HIGH ({_MEASURE}+) OF LOW MORE $ | LOW ({_MEASURE}+) OF HIGH LESS $", "SPREAD 1 2"),
    Rule(f"HIGH OF LOW ({_MEASURE}+) MORE $ | LOW OF HIGH ({_MEASURE}+) LESS $", "SPREAD 1 2"),
    Rule("OWN (?: AND | PLUS )? OWN (?: AND | PLUS ) OWN", lambda g, _: _all_three(g[0])),
    Rule("(OWN) (?= PLUS OWN )", "SUM 1"),
    Rule("LOW (?= MINUS HIGH )", "ABOUT LOW"),
    Rule("(OWN) (?= MINUS OWN )", "DIFF 1"),
    Rule("(?: OF | BETWEEN )? (OWN) (?: AND | PLUS | MINUS | TO | TA | OF )? (OWN)", _two_places),
    Rule("TWO (?: LOW | HIGH ) | (?: LOW | HIGH ) TWO", _two_at_an_end),
    Rule("TO (?= TWO | THEM | ALL | SUM )", ""),
    Rule("OF (OWN | SPREAD | SUM | DIFF | ANY)", "YARDSTICK 1"),
    Rule("TO (?= OWN )", ""),
)


def _all_three(words: Words) -> Words | None:
    tags = {word.tag for word in words}
    if not tags >= set(_IN_ORDER):
        return None
    return [Word(Tag.SUM), Word(Tag.ALL)] if Tag.PLUS in tags else [Word(Tag.ALL)]


def about(phrases: Words, relation: Relation | None, value: int | None) -> Asked | Trouble:
    """Combine the subject's phrases and a comparison into a question."""
    tags = {word.tag for word in phrases}
    named, left_out = tags - _HOLDING, {w.value for w in phrases if w.tag is Tag.SOME}
    is_past_a_card = relation is not Relation.PARITY and (value or 0) > max(CARDS)
    if tags & {Tag.SPREAD, Tag.DIFF}:
        is_spread = named <= tags_in("SPREAD DIFF SOME ALL") and left_out <= {1}
        return Asked(Subject.SPREAD, relation, value) if is_spread else Trouble.TWO_CARDS
    if Tag.SUM in tags or (
        is_past_a_card
        and (named or tags & tags_in("THEM"))
        and named <= tags_in("ALL TWO")
        and Tag.AMONG not in tags
    ):
        return _sum_of(named - {Tag.SUM}, left_out, relation, value)
    if Tag.TWO in tags:
        return Trouble.COUNTING
    if left_out or sum(word.tag in _SUBJECT_AT for word in phrases) > 1:
        return Trouble.TWO_CARDS
    if len(named) > 1 and not named <= {Tag.ANY, Tag.NONE}:
        return Trouble.UNKNOWN
    if place := named & _SUBJECT_AT.keys():
        return Asked(_SUBJECT_AT[place.pop()], relation, value)
    is_ordering = relation in (Relation.GREATER, Relation.LESS)
    if Tag.ALL in tags or (
        is_ordering and tags & tags_in("THEM") and not named | (tags & tags_in("HAVE AMONG CARD"))
    ):
        return Asked(Subject.ANY, relation, value, of_every_card=True)
    is_held = tags & tags_in("HAVE AMONG") or (Tag.CARD in tags and tags & tags_in("THEM"))
    return Asked(Subject.ANY if named or is_held else None, relation, value)


def _sum_of(
    cards: set[Tag], left_out: set[int], relation: Relation | None, value: int | None
) -> Asked | Trouble:
    if cards <= {Tag.ALL}:
        return Asked(Subject.TOTAL, relation, value)
    if cards - {Tag.ANY} == {Tag.TWO}:
        return Asked(Subject.PAIR, relation, value)
    if cards == {Tag.SOME} and len(left_out) == 1:
        return Asked(Subject.PAIR, relation, value, without=left_out.pop())
    return Trouble.UNKNOWN
