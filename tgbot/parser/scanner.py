"""The tokeniser: splits a message into words, and gives each its possible senses."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from unicodedata import category

from tgbot.parser.doubt import SHORT_SLIP, TOO_MUCH, TYPO
from tgbot.parser.letters import loses_a_letter, undoubled
from tgbot.parser.lexicon import EVERYDAY, LEXICON, LONGEST_WORD, Lexicon, Sense
from tgbot.parser.people import Person, seats_meant, seats_spelled
from tgbot.parser.slots import STRAY, Slot
from tgbot.parser.spelling import normalise
from tgbot.parser.tags import EVERYDAY_WORD, Tag, Word, number, spell, tags_in

MOST_PARTS = 6
"""The most space-separated pieces that one vocabulary entry can span."""
MOST_RUN_TOGETHER = 4
MOST_DIGITS = 7
LONGEST_FAR_FETCHED, LONGEST_SHORT = 3, 4

_PIECE = re.compile(
    r"@[a-z0-9_]+|\d+(?::\d\d)*|[^\W\d_]+(?:'[a-z]+)?|[<>=!]=|=[<>]|<>|(?<=\d)\.(?=\d)|[-+<>=≥≤≠*×/÷%^٫&_]|[.,،؛;:?؟!…()«]"
)
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_PAUSES = {
    **dict.fromkeys(",،؛;:…()", Tag.BREAK),
    **dict.fromkeys("?؟", Tag.MARK),
    **dict.fromkeys(".!", Tag.STOP),
    "«": Tag.ASIDE,
}
_QUOTATION = re.compile('[«"“](.*?)[»"”]')
_MY = re.compile("(م|مون|مان|am|m)(و|ه|e|o)?$")
_SMILEY = re.compile(r"[:;]-?[dp]\b|\bxd\b")
_YOUR = re.compile("(ت|تون|تان|t|to+n)(و|رو|ه|م|o|e)?$")
_HANDLE = re.compile(r"(?<![@\w])[a-z][a-z0-9]*[0-9_][a-z0-9_]*")
_EASILY_CONFUSED = tags_in("PLACE COMPARES PADDING OPENING ASKING IS")
_FOR_CARDS = tags_in("PLACE SIDE SUM DIFF THEM HAVE")
_OPENING = tags_in("OPENING")
_COMPARING = tags_in("COMPARES ABOUT")
_THREE_CARDS = re.compile("(1[01]|[1-9])" * 3)


def scan(text: str, people: Sequence[Person] = ()) -> list[Slot]:
    pieces = [_unstretched(each) for each in _PIECE.findall(_plain(text, people))]
    slots: list[Slot] = []
    at = 0
    while at < len(pieces):
        count, slot = _slot_at(pieces, at, people)
        slots.append(slot._replace(is_yours=_is_yours("".join(pieces[at : at + count]), slot)))
        at += count
    return slots


def _is_yours(word: str, slot: Slot) -> bool:
    if not (found := _YOUR.search(word)) or not slot.can_be(_FOR_CARDS - {Tag.HAVE}):
        return False
    stem = word[: found.start()]
    stems = Slot([*LEXICON.exactly(stem), *LEXICON.exactly(stem[:-1])])
    return stems.can_be(_FOR_CARDS | {Tag.ANY, Tag.N1}) and not word.endswith("st")


def _plain(text: str, people: Sequence[Person]) -> str:
    """Normalise; turn new lines and emoji into commas; put @ before usernames, « before quotes."""
    is_all_quoted = not any(map(str.isalnum, _QUOTATION.sub("", text)))
    text = _QUOTATION.sub(r"\1" if is_all_quoted else r" « \1 ", text)
    text = normalise("".join(f" {c}," if c == "\n" or category(c) == "So" else c for c in text))
    text = _SMILEY.sub(",", text)
    usernames = {person.username.lower() for person in people}
    return _HANDLE.sub(lambda word: f"@{word[0]}" if word[0] in usernames else word[0], text)


def _unstretched(piece: str) -> str:
    twice, once = _STRETCHED.sub(r"\1\1", piece), _STRETCHED.sub(r"\1", piece)
    return twice if twice != once and not LEXICON.exactly(once) and LEXICON.exactly(twice) else once


def _slot_at(pieces: list[str], at: int, people: Sequence[Person]) -> tuple[int, Slot]:
    """The word that starts at `pieces[at]`: how many pieces it spans, and its slot."""
    piece, following = pieces[at], "".join(pieces[at + 1 : at + 2])
    if piece == "." and at and (pieces[at - 1] + following).isdigit():
        return 1, Slot([(Word(Tag.DOT),)])
    if piece in _PAUSES:
        return 1, Slot([(Word(_PAUSES[piece]),)])
    count, senses = _known_at(pieces, at)
    if count <= 1 and (named := seats_spelled(piece, people)):
        return 1, Slot([_naming(named), *senses])
    is_half = count == 1 and _is_unknown(following, people) and not _known_at(pieces, at + 1)[0]
    if is_half and (whole := _across_a_space(piece, following)):
        apart = [first + rest for first in senses for rest in _unknown(following, people).senses]
        return 2, Slot(list(dict.fromkeys([*whole, *apart])), TYPO)
    if senses:
        return count, Slot(senses)
    if piece.isdigit():
        return 1, Slot([_numbers(piece)])
    if following.isalpha() and (whole := LEXICON.by_sound(piece + following, in_parts=True)):
        return 2, Slot(whole)
    if following.isalpha() and len(piece) > 1 and (whole := LEXICON.exactly(piece + following)):
        return 2, Slot(whole, TYPO)
    count, _ = _known_at(pieces, at, EVERYDAY)
    if count:
        return count, Slot([(EVERYDAY_WORD,)])
    is_half = _is_unknown(following, people) and not _is_recognised(piece, people)
    if is_half and (whole := _across_a_space(piece, following)):
        return 2, Slot(whole, TYPO)
    return 1, _unknown(piece, people)


def _known_at(pieces: list[str], at: int, lexicon: Lexicon = LEXICON) -> tuple[int, list[Sense]]:
    run = [
        pieces[at],
        *takewhile(lambda each: each not in _PAUSES, pieces[at + 1 : at + MOST_PARTS]),
    ]
    for count in range(len(run), 0, -1):
        parts = run[:count]
        if len(word := "".join(parts)) <= LONGEST_WORD and (
            senses := lexicon.exactly(word, frozenset(accumulate(map(len, parts[:-1]))))
        ):
            return count, senses
    return 0, []


def _across_a_space(piece: str, following: str) -> list[Sense]:
    """Read two pieces as two words with a misplaced space, or as one word with a typo."""
    joined = piece + following
    if len(joined) > 2 * LONGEST_WORD:
        return []
    moved = (
        first + rest
        for at in range(2, len(joined) - 1)
        if at != len(piece)
        for first in LEXICON.exactly(
            joined[:at], frozenset({len(piece)} if len(piece) < at else ())
        )
        for rest in LEXICON.exactly(
            joined[at:], frozenset({len(piece) - at} if len(piece) > at else ())
        )
    )
    return [*moved] or LEXICON.with_a_typo(joined, in_parts=True)


def _unknown(piece: str, people: Sequence[Person]) -> Slot:
    if len(piece) > 2 * LONGEST_WORD:
        return Slot([STRAY])
    if named := seats_meant(piece, people):
        # A name fits anywhere, so also try the word as a mistyped comparison.
        rivals = [each for each in LEXICON.with_a_typo(piece) if each[0].tag in _COMPARING]
        return Slot([_naming(named), *rivals])
    if _is_mine(piece):  # No correction may turn "my middle card" into theirs.
        return Slot([(Word(Tag.MINE),)])
    is_short, senses = len(piece) <= LONGEST_FAR_FETCHED, LEXICON.by_sound(piece)
    if senses and not (is_short and piece.isascii()):
        return Slot(senses, TYPO * (len(senses) > 1))
    if len(piece) == 1 or not piece.isalpha():
        return Slot([STRAY])
    senses += [*_run_together(piece, MOST_RUN_TOGETHER), *LEXICON.with_a_typo(piece)]
    senses += LEXICON.in_latin_letters(piece)
    senses = list(dict.fromkeys(senses))
    return Slot(senses, _cost_of_correcting(piece, senses)) if senses else Slot([STRAY])


def _is_mine(piece: str) -> bool:
    stem = _MY.sub("", piece)
    return stem != piece and Slot(LEXICON.exactly(stem)).can_be(_FOR_CARDS - {Tag.HAVE})


def _cost_of_correcting(piece: str, senses: list[Sense]) -> int:
    """The doubt cost of correcting a typo. Short or easily confused words cost more."""
    firsts = {sense[0].tag for sense in senses}
    is_telling = len(senses) == 1 and firsts.isdisjoint(_EASILY_CONFUSED)
    if (
        (len(piece) <= LONGEST_FAR_FETCHED and not is_telling)
        or (loses_a_letter(piece) and Tag.ORD in firsts)
        or all(len(sense) > 2 and not _OPENING.isdisjoint(spell(sense)) for sense in senses)
    ):
        return TOO_MUCH
    return SHORT_SLIP if len(piece) <= LONGEST_SHORT and firsts & _FOR_CARDS else TYPO


def _is_recognised(piece: str, people: Sequence[Person]) -> bool:
    return bool(seats_meant(piece, people) or LEXICON.by_sound(piece))


def _run_together(piece: str, most: int) -> list[Sense]:
    """Split a piece typed without spaces into as few known words as possible."""
    for count in range(2, most + 1):
        if senses := list(_splits(piece, count)):
            return senses
    return []


def _splits(piece: str, count: int) -> Iterator[Sense]:
    if count == 1:
        yield from (LEXICON.exactly(piece) or LEXICON.by_sound(piece)) if len(piece) > 1 else ()
        return
    for at in range(2, min(len(piece) - 1, LONGEST_WORD)):
        if firsts := LEXICON.exactly(piece[:at]) or LEXICON.exactly(undoubled(piece[:at])):
            yield from (first + rest for rest in _splits(piece[at:], count - 1) for first in firsts)


def _is_unknown(piece: str, people: Sequence[Person]) -> bool:
    return piece.isalpha() and not (
        LEXICON.exactly(piece) or EVERYDAY.exactly(piece) or seats_spelled(piece, people)
    )


def _naming(seats: list[int]) -> Sense:
    return tuple(Word(Tag.PERSON, seat) for seat in seats)


def _numbers(digits: str) -> Sense:
    """Digits as a number, or as three cards: "359" is 3, 5, 9. Every split gives the same code."""
    if cards := _THREE_CARDS.fullmatch(digits):
        return tuple(number(int(card)) for card in cards.groups())
    return (number(int(digits[:MOST_DIGITS])),)
