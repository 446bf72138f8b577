"""Reading a message: every way to take its words, and which of them are best."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise, product

from tgbot.conversations.typed.candidates import (
    Candidate,
    Corrections,
    Rank,
    Setting,
    candidates_in,
)
from tgbot.conversations.typed.decision import Reading, decide
from tgbot.conversations.typed.meanings import Trouble
from tgbot.conversations.typed.scanner import STRAY, Slot, scan
from tgbot.conversations.typed.tags import Tag, tags_in

MOST_CANDIDATES = 32
_OF_STRUCTURE = (Trouble.UNKNOWN, Trouble.TWO_CONDITIONS, Trouble.TWO_CARDS, Trouble.BAD_GUESS)
_EMPTY = tags_in("FILLER OPENER TO IN TA")
_UNDOING = tags_in("NOT ABOUT TOLD")


def read(text: str, setting: Setting) -> Reading:
    slots = scan(text, setting.people)
    best = _best_of(slots, setting)
    if not (best[0].is_sure and best[0].rank is Rank.WHOLE):
        best = _without_corrections(slots, best, setting)
    if any(slot.may_be_a_slip_for(_UNDOING) for slot in slots):
        best = _unsure(best)
    return decide(best, setting)


def _best_of(slots: Sequence[Slot], setting: Setting) -> list[Candidate]:
    """Those of the highest rank, the sure ones first."""
    ways = list(islice(product(*(slot.senses for slot in slots)), MOST_CANDIDATES + 1))
    corrected = _corrections_in(slots)
    sentences = dict.fromkeys(tuple(chain.from_iterable(way)) for way in ways)
    found = [each for words in sentences for each in candidates_in(words, setting, corrected)]
    has_rival = corrected.any and any(map(_is_by_a_word, found))
    if has_rival or len(ways) > MOST_CANDIDATES or any(slot.is_far_fetched for slot in slots):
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
        is_better = best[0].rank < Rank.WHOLE and not _is_by_a_word(best[0])
        is_same = {each.meaning for each in other} == meanings
        if other[0].rank is Rank.WHOLE and (is_better or is_same):
            return other
    if best[0].rank is Rank.WHOLE:
        return best
    # A reason must be true of the sentence, so none rests on a correction.
    is_unfounded = isinstance(best[0].meaning, Trouble) or other[0].rank is Rank.NOTHING
    return _unsure(other) if is_unfounded else best


def _unsure(candidates: list[Candidate]) -> list[Candidate]:
    return [each._replace(is_sure=False) for each in candidates]


def _corrections_in(slots: Sequence[Slot]) -> Corrections:
    return Corrections(
        any(slot.is_corrected for slot in slots),
        any(slot.may_be_a_slip_for({Tag.GUESS}) for slot in slots),
        any(
            slot.may_be_a_slip_for(_EMPTY) and following.senses[0][0].tag in tags_in("N TENS")
            for slot, following in pairwise(slots)
        ),
    )


def _is_by_a_word(candidate: Candidate) -> bool:
    """It is refused for one word, such as a "half" or a "not" that was misspelt."""
    return isinstance(candidate.meaning, Trouble) and candidate.meaning not in _OF_STRUCTURE


def _with_strays(slots: Sequence[Slot]) -> Iterator[list[Slot]]:
    """With a corrected word taken as unknown after all: the outermost, and then all of them."""
    corrected = [at for at, slot in enumerate(slots) if slot.is_corrected]
    choices = dict.fromkeys(map(tuple, (corrected[:1], corrected[-1:], corrected)))
    for unknown in filter(None, choices):
        yield [Slot([STRAY]) if at in unknown else slot for at, slot in enumerate(slots)]
