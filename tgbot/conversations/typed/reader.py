"""Reading a message: every way to take its words, and which of them are best."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, product

from tgbot.conversations.typed import remarks
from tgbot.conversations.typed.candidates import (
    Candidate,
    Corrections,
    Rank,
    Setting,
    candidates_in,
)
from tgbot.conversations.typed.decision import Reading, decide
from tgbot.conversations.typed.meanings import Trouble
from tgbot.conversations.typed.scanner import scan
from tgbot.conversations.typed.slots import STRAY, Slot, narrowed
from tgbot.conversations.typed.tags import Tag, pattern, spell, tags_in
from tgbot.screens.drafts import GuessDraft

MOST_CANDIDATES = 32
SAMPLE = 6
"""Of more than the most, which can never be sure."""
_NOT_FOR_ONE_WORD = (Trouble.UNKNOWN, Trouble.TWO_CONDITIONS, Trouble.TWO_CARDS, Trouble.BAD_GUESS)
_EMPTY = tags_in("PADDING OPENING ASKING GUESS TO IN TA")
_COMPLEMENT = pattern("N | TENS | OF PADDING* THEM")
_NAMING_CARDS = tags_in("PLACE SUM DIFF")
_UNDOING = tags_in("NOT ABOUT TOLD")


def read(text: str, setting: Setting) -> Reading:
    slots = scan(text, setting.people)
    is_on_keypad = isinstance(setting.begun, GuessDraft) and not setting.is_confirming
    if len(slots) > 1 and remarks.is_only(Tag.NO, slots) and not is_on_keypad:
        return Reading(trouble=Trouble.UNKNOWN)
    if setting.is_confirming:
        slots = remarks.after_a_no(slots, has_digits=any(map(str.isdigit, text)))
    slots = narrowed(slots)
    best = _best_of(slots, setting)
    if not (best[0].is_sure and best[0].rank is Rank.WHOLE):
        best = _without_corrections(slots, best, setting)
    if any(slot.may_be_a_slip_for(_UNDOING) for slot in slots):
        best = _unsure(best)
    return decide(best, setting)


def _best_of(slots: Sequence[Slot], setting: Setting) -> list[Candidate]:
    """Those of the highest rank, the sure ones first."""
    ways = list(islice(product(*(slot.senses for slot in slots)), MOST_CANDIDATES + 1))
    is_too_open = len(ways) > MOST_CANDIDATES
    ways = ways[:SAMPLE] if is_too_open else ways
    corrected = _corrections_in(slots)
    sentences = dict.fromkeys(tuple(chain.from_iterable(way)) for way in ways)
    found = [each for words in sentences for each in candidates_in(words, setting, corrected)]
    has_rival = corrected.any and any(map(_is_refused_for_a_word, found))
    if has_rival or is_too_open or any(slot.is_far_fetched for slot in slots):
        found = _unsure(found)
    best = max(each.rank for each in found)
    return sorted((each for each in found if each.rank is best), key=lambda each: not each.is_sure)


def _without_corrections(
    slots: Sequence[Slot], best: list[Candidate], setting: Setting
) -> list[Candidate]:
    """A correction may have made a word of the game out of any other word."""
    meanings, other = {each.meaning for each in best}, best
    for fewer in _with_strays(slots):
        other = _best_of(fewer, setting)
        is_better = best[0].rank < Rank.WHOLE and not _is_refused_for_a_word(best[0])
        is_same = {each.meaning for each in other} == meanings
        if other[0].rank is Rank.WHOLE and (is_better or is_same):
            return _unsure(other) if any(map(_is_glued_to_cards, slots)) else other
    if best[0].rank is Rank.WHOLE:
        return best
    # A reason must be true of the sentence, so none rests on a correction.
    is_unfounded = isinstance(best[0].meaning, Trouble) or other[0].rank is Rank.NOTHING
    return _unsure(other) if is_unfounded else best


def _is_glued_to_cards(slot: Slot) -> bool:
    """Several words run together, one of which names a card: that is hardly talk."""
    return slot.may_be_a_slip_for(_NAMING_CARDS) and all(len(sense) > 1 for sense in slot.senses)


def _unsure(candidates: list[Candidate]) -> list[Candidate]:
    return [each._replace(is_sure=False) for each in candidates]


def _corrections_in(slots: Sequence[Slot]) -> Corrections:
    spelled = spell(slot.senses[0][0] for slot in slots)
    return Corrections(
        any(slot.is_corrected for slot in slots),
        any(slot.may_be_a_slip_for({Tag.GUESS}) for slot in slots),
        any(slot.may_be_a_slip_for({Tag.TITLE}) for slot in slots[:1]),
        any(
            slot.may_be_a_slip_for(_EMPTY) and _COMPLEMENT.match(spelled, at)
            for at, slot in enumerate(slots, 1)
        ),
    )


def _is_refused_for_a_word(candidate: Candidate) -> bool:
    """Such as a "half" or a "not" that was misspelt."""
    return isinstance(candidate.meaning, Trouble) and candidate.meaning not in _NOT_FOR_ONE_WORD


def _with_strays(slots: Sequence[Slot]) -> Iterator[list[Slot]]:
    """With a corrected word taken as unknown after all: the outermost, and then all of them."""
    corrected = [at for at, slot in enumerate(slots) if slot.is_corrected]
    choices = dict.fromkeys(map(tuple, (corrected[:1], corrected[-1:], corrected)))
    for unknown in filter(None, choices):
        yield [Slot([STRAY]) if at in unknown else slot for at, slot in enumerate(slots)]
