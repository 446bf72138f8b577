"""Turns "left" and "right" into positions. Cards rise leftwards only on a Persian screen."""

from collections.abc import Sequence

from tgbot.parser.tags import Rule, Tag, Word, Words, rewrite, tags_in

_SIDES = tags_in("SIDE")


def _counted_from(groups: Sequence[Words], _: object) -> Words:
    """As in "second from the left", whichever of the two words comes first."""
    place, rest, side = groups[1] or groups[6], groups[2] or groups[5], groups[3] or groups[4]
    return [*place, Word(Tag.FROM_TOP), *rest] if side[0].value else [*place, *rest]


def _outermost(groups: Sequence[Words], _: object) -> Words:
    return [*groups[1], Word(Tag.HIGH if groups[3][0].value else Tag.LOW), *groups[2]]


_BETWEEN = "(?: CARD | CARDS | IN | OF | TABLE | PADDING | BREAK )*?"
_RULES = (
    # After "is your middle card more than", the card on the right is the table's.
    Rule(
        "^ (?! .* TABLE ) .* YOURS .* (?: OF | TO | LIKE | EQUAL | BEYOND )"
        "(?: CARD | ORD | N2 | TA | OF | FILLER | THAT )* SIDE (?! YOURS ) CARD?",
        "0 TABLE",
    ),
    Rule("(SIDE) TO SIDE", "1"),
    Rule(
        "(?<= CARD | CARDS | TABLE | ORD | LAST | PENULT | BREAK ) "
        "(?: PADDING* (?: OF | IN | TO ) )? PADDING* (SIDE)",
        "1",
    ),
    Rule("^ OF (SIDE) | OF (SIDE) (?= BREAK )", "1 2"),
    Rule(
        f"(ORD | LAST | PENULT) ({_BETWEEN}) (SIDE)"
        f"| (?<! CARD ) (SIDE) ({_BETWEEN}) (ORD | LAST | PENULT)",
        _counted_from,
    ),
    Rule("(CARD | CARDS)? ( (?: IN | PADDING )* TABLE PADDING* )? (SIDE)", _outermost),
)


def as_places(words: Words, right_to_left: bool | None) -> Words:
    """Replace sides by positions. If `right_to_left` is None, the word's language decides."""
    if _SIDES.isdisjoint(word.tag for word in words):
        return words
    return rewrite([_turned(word, right_to_left) for word in words], _RULES)


def _turned(word: Word, right_to_left: bool | None) -> Word:
    """Set a side's value to 1 if the highest card is on that side, and otherwise to 0."""
    if word.tag not in _SIDES:
        return word
    rises_leftwards = bool(word.value) if right_to_left is None else right_to_left
    return Word(word.tag, int((word.tag is Tag.LEFT) == rises_leftwards))
