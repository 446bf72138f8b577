"""The parser's entry point: tries each combination of word senses, and picks the best."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, product

from tgbot.parser import remarks
from tgbot.parser.candidates import Candidate, ParseContext, Rank, candidates_in
from tgbot.parser.decision import Reading, decide
from tgbot.parser.doubt import TOO_MUCH
from tgbot.parser.meanings import Guessed, Trouble
from tgbot.parser.scanner import scan
from tgbot.parser.slots import STRAY, Slot, doubt_of_slips, narrowed
from tgbot.parser.tags import Tag, Words, pattern, spell, tags_in
from tgbot.rules.drafts import GuessDraft

MOST_CANDIDATES = 32
SAMPLE = 6
"""How many combinations to try when none can be sure: there are too many, or a doubtful typo."""
_NO_SENTENCE = (
    Trouble.UNKNOWN,
    Trouble.NEGATION,
    Trouble.TWO_CONDITIONS,
    Trouble.TWO_CARDS,
    Trouble.BAD_GUESS,
)
"""Troubles that any word taken in the wrong sense can cause, so they prove little."""
_SAID_AGAIN = re.compile(r"([^?؟]+[?؟])\W*(?:یعنی|yani)?(.*\w.*)")
"""A question followed by words that may only repeat it."""
_ADDING = tags_in("STRESS YES INCLUDED OTHER OR AND")
_NINE_AS_A_NO = pattern("^ NO | NO MARK")
_UNASKABLE = tags_in("WHAT MINE MATH REPEAT ONLY PICKING")


def read(text: str, setting: ParseContext) -> Reading:
    reading = _read_as_one(text, setting)
    parts = None if reading.is_sure else _SAID_AGAIN.fullmatch(text)
    is_an_addition = parts and any(slot.can_be(_ADDING) for slot in scan(parts[2]))
    if parts and not is_an_addition and (first := _read_as_one(parts[1], setting)).is_sure:
        again = _read_as_one(parts[2], replace(setting, begun=first.moves[0]))
        if again.is_sure and again.moves == first.moves and again.target in (None, first.target):
            return first
    return reading


def _read_as_one(text: str, setting: ParseContext) -> Reading:
    slots = scan(text, setting.people)
    is_on_keypad = isinstance(setting.begun, GuessDraft) and not setting.is_confirming
    if len(slots) > 1 and remarks.is_only(Tag.NO, slots) and not is_on_keypad:
        return Reading(trouble=Trouble.UNKNOWN)
    has_digits = any(map(str.isdigit, text))
    if setting.is_confirming:
        slots = remarks.after_a_no(slots, has_digits=has_digits)
    slots = narrowed(slots, has_digits=has_digits)
    best = _best_of(slots, setting)
    if not (best[0].is_sure and best[0].rank is Rank.WHOLE):
        best = _without_corrections(slots, best, setting)
    return decide(best, setting)


def _best_of(slots: Sequence[Slot], setting: ParseContext) -> list[Candidate]:
    """The candidates of the highest rank, least doubtful first."""
    ways = list(islice(product(*(slot.choices for slot in slots)), MOST_CANDIDATES + 1))
    doubt = doubt_of_slips(slots, is_confirming=setting.is_confirming)
    if len(ways) > MOST_CANDIDATES or doubt >= TOO_MUCH:
        ways, doubt = ways[:SAMPLE], TOO_MUCH
    sentences = dict.fromkeys(tuple(chain.from_iterable(way)) for way in ways)
    found = [(each, words) for words in sentences for each in candidates_in(words, setting)]
    rank = max(each.rank for each, _ in found)
    best = sorted((each for each, _ in found if each.rank is rank), key=lambda each: each.doubt)
    if any(_is_a_rival(each, words, best[0]) for each, words in found if each.rank is not rank):
        doubt = TOO_MUCH
    return _doubted(best, doubt)


def _is_a_rival(other: Candidate, words: Words, best: Candidate) -> bool:
    """Whether another sense of the words also makes a real sentence, though not a playable move."""
    if isinstance(best.meaning, Guessed) and _NINE_AS_A_NO.search(spell(words)):
        return True
    return _is_refused(other) and not _UNASKABLE.isdisjoint(spell(words))


def _is_refused(candidate: Candidate) -> bool:
    return isinstance(candidate.meaning, Trouble) and candidate.meaning not in _NO_SENTENCE


def _without_corrections(
    slots: Sequence[Slot], best: list[Candidate], setting: ParseContext
) -> list[Candidate]:
    """Retry with corrected words treated as unknown, since a "typo" may be an unrelated word."""
    meanings, other = {each.meaning for each in best}, best
    # A complete move can improve only if the corrected word is in the chatter before it.
    for fewer in islice(_with_strays(slots), 1 if best[0].rank is Rank.WHOLE else None):
        other = _best_of(fewer, setting)
        is_better = best[0].rank < Rank.WHOLE and not _is_refused(best[0])
        is_same = {each.meaning for each in other} == meanings
        if other[0].rank is Rank.WHOLE and (is_better or is_same):
            return other
    if best[0].rank is Rank.WHOLE:
        return best
    # The reason given to the player must be true, so it must not depend on a correction.
    is_unfounded = isinstance(best[0].meaning, Trouble) or other[0].rank is Rank.NOTHING
    return _doubted(other, TOO_MUCH) if is_unfounded else best


def _doubted(candidates: list[Candidate], doubt: int) -> list[Candidate]:
    return [each._replace(doubt=each.doubt + doubt) for each in candidates]


def _with_strays(slots: Sequence[Slot]) -> Iterator[list[Slot]]:
    """Variants of `slots` with the first, the last, and then all corrected words made unknown."""
    corrected = [at for at, slot in enumerate(slots) if slot.is_corrected]
    choices = dict.fromkeys(map(tuple, (corrected[:1], corrected[-1:], corrected)))
    for unknown in filter(None, choices):
        yield [Slot([STRAY]) if at in unknown else slot for at, slot in enumerate(slots)]
