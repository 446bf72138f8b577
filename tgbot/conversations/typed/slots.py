"""The senses of one word, and which of them its neighbours rule out."""

from collections.abc import Container, Sequence
from itertools import groupby
from typing import NamedTuple

from tgbot.conversations.typed.lexicon import Sense
from tgbot.conversations.typed.tags import Tag, Word, pattern, tags_in
from tgbot.rules.cards import CODE_LENGTH

STRAY: Sense = (Word(Tag.STRAY),)
_BREAKING = tags_in("BREAK OPENING ASKING")
_OF_TALK = tags_in("STRAY WHAT TOLD MINE ME")
_OF_A_MOVE = tags_in("N TENS A PLACE SUM DIFF COMPARES TABLE JOFT THREE PARITY CARD CARDS")
_HOLDING = tags_in("THEM AMONG BETWEEN TABLE")
_NUMBERS = tags_in("N")
_NUMBERS_IN_A_ROW = pattern("N (?: (?: AND | BREAK )? N )*")


class Slot(NamedTuple):
    """One word's senses."""

    senses: Sequence[Sense]
    is_corrected: bool = False
    """It may just as well be an unknown word."""
    is_far_fetched: bool = False
    """It is so short, or so unlike its spelling, that one slip makes almost any word of it."""

    def can_be(self, tags: Container[Tag]) -> bool:
        """As it is spelt, and with nothing more."""
        return not self.is_corrected and any(
            all(word.tag in tags for word in sense) for sense in self.senses
        )

    def may_be_a_slip_for(self, tags: Container[Tag]) -> bool:
        return self.is_corrected and any(w.tag in tags for sense in self.senses for w in sense)


def narrowed(slots: Sequence[Slot]) -> list[Slot]:
    with_numbers = [
        as_a_number(slot) if _must_be_a_number(slots, at) else slot for at, slot in enumerate(slots)
    ]
    clauses = (list(run) for _, run in groupby(_with_lists_of_three(with_numbers), _is_break))
    return [slot for clause in clauses for slot in _without_corrected_talk(clause)]


def _must_be_a_number(slots: Sequence[Slot], at: int) -> bool:
    """It follows "twenty"; or it is both ten and the Dari for "in", but no cards follow."""
    if at and all(sense[-1].tag is Tag.TENS for sense in slots[at - 1].senses):
        return True
    following = (sense[0].tag for slot in slots[at + 1 : at + 2] for sense in slot.senses)
    return slots[at].can_be({Tag.IN}) and _HOLDING.isdisjoint(following)


def as_a_number(slot: Slot) -> Slot:
    numbers = [sense for sense in slot.senses if sense[0].tag in _NUMBERS]
    return slot._replace(senses=numbers) if numbers and not slot.is_corrected else slot


def _with_lists_of_three(slots: list[Slot]) -> list[Slot]:
    """In a list of three numbers, the word for "a" is one, and so is a later "no" nine."""
    numeric = [as_a_number(slot) for slot in slots]
    spelled = "".join(s.senses[0][0].tag if len(s.senses[0]) == 1 else Tag.TA for s in numeric)
    for found in _NUMBERS_IN_A_ROW.finditer(spelled):
        start, end = found.span()
        is_counted = Tag.TA in spelled[max(start - 1, 0) : end + 1]
        is_three = sum(tag in _NUMBERS for tag in found[0]) == CODE_LENGTH
        is_refusal = all(slot.can_be({Tag.NO, Tag.BREAK}) for slot in slots[start:end])
        if is_three and not (is_counted or is_refusal):
            start += slots[start].can_be({Tag.NO})
            slots[start:end] = numeric[start:end]
    return slots


def _is_break(slot: Slot) -> bool:
    return not slot.is_corrected and all(sense[0].tag in _BREAKING for sense in slot.senses)


def _without_corrected_talk(clause: list[Slot]) -> list[Slot]:
    """Among words from outside the game, one that resembles a word of the game is just talk."""
    known = {word.tag for slot in clause if not slot.is_corrected for word in slot.senses[0]}
    if sum(slot.senses[0][0].tag is Tag.STRAY for slot in clause) > 1:
        known.discard(Tag.A)
    corrected = [slot for slot in clause if slot.is_corrected]
    is_guesswork = any(slot.is_far_fetched or len(slot.senses) > 2 for slot in corrected)
    is_talk = not _OF_TALK.isdisjoint(known) or (is_guesswork and len(corrected) > 1)
    if not is_talk or not _OF_A_MOVE.isdisjoint(known):
        return clause
    return [Slot([STRAY]) if slot.is_corrected else slot for slot in clause]
