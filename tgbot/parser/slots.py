"""Slots: each word's possible senses, and narrowing them down by the neighbouring words."""

from collections.abc import Container, Sequence
from itertools import groupby
from typing import NamedTuple

from tgbot.parser.doubt import TOO_MUCH
from tgbot.parser.lexicon import Sense
from tgbot.parser.tags import Tag, Word, pattern, spell, tags_in
from tgbot.rules.cards import CODE_LENGTH

STRAY: Sense = (Word(Tag.STRAY),)
_BREAKING = tags_in("PAUSE OPENING ASKING")
_OF_TALK = tags_in("STRAY WHAT TOLD ASIDE MINE ME")
_OF_A_MOVE = tags_in("N TENS A PLACE SUM DIFF COMPARES TABLE JOFT THREE PARITY CARD CARDS")
_HOLDING = tags_in("THEM AMONG BETWEEN TABLE")
_NUMBERS = tags_in("N")
_NUMBERS_IN_A_ROW = pattern("N (?: (?: AND | BREAK )? N )*")
_BEFORE_A_NUMBER = tags_in("A JOFT TA OF BEYOND BOUND")
_UNDOING = tags_in("NOT ABOUT TOLD ASIDE MINE")
_EMPTY = tags_in("PADDING OPENING ASKING TO IN TA")
_HIDES_A_WORD = pattern(
    # A typo where a comparison or a "one" could be, or after the question mark.
    "SLIPPED (?: N | TENS | OF PADDING* THEM ) | MARK .* SLIPPED"
    # A typo may have swallowed a "two" or a "together".
    "| (?: SUM | CARDS ) CARD (?: OF | COMPARES | N (?! TA ) ) (?! .* HAVE )"
    # Nothing is left to say which cards are meant, except an implied "all".
    "| ^ (?! .* (?: PLACE | SUM | DIFF | ALL | ANY | A | HAVE | IN | BETWEEN | N AND? N ) )"
    ".* CARDS"
)


class Slot(NamedTuple):
    """One word's senses."""

    senses: Sequence[Sense]
    doubt: int = 0
    """The doubt cost of correcting the word's spelling, or 0 if it was not corrected."""
    is_yours: bool = False
    """The word names cards and has the Persian suffix for "your"."""

    @property
    def is_corrected(self) -> bool:
        """Whether the senses come from a typo correction, so the word may really be unknown."""
        return self.doubt > 0

    @property
    def choices(self) -> Sequence[Sense]:
        return [(*each, Word(Tag.YOURS)) for each in self.senses] if self.is_yours else self.senses

    def can_be(self, tags: Container[Tag]) -> bool:
        """Whether the word, uncorrected, has a sense made up only of these tags."""
        return not self.is_corrected and any(
            all(word.tag in tags for word in sense) for sense in self.senses
        )

    def may_be_a_slip_for(self, tags: Container[Tag]) -> bool:
        return self.is_corrected and any(w.tag in tags for sense in self.senses for w in sense)


def doubt_of_slips(slots: Sequence[Slot], *, is_confirming: bool) -> int:
    """The cost of the worst typo, or `TOO_MUCH` if one may hide a word that changes the move."""
    if not (worst := max((slot.doubt for slot in slots), default=0)):
        return 0
    spelled = "".join(
        spell(slot.senses[0]) + Tag.SLIPPED * slot.may_be_a_slip_for(_EMPTY) for slot in slots
    )
    may_hide_a_word = (
        _HIDES_A_WORD.search(spelled)
        or slots[0].may_be_a_slip_for({Tag.TITLE})
        or any(slot.may_be_a_slip_for(_UNDOING) for slot in slots)
    )
    # Chatter must not be "corrected" into a change to the move on the confirm card.
    may_be_talk = is_confirming and not any(slot.can_be(_OF_A_MOVE) for slot in slots)
    return TOO_MUCH if may_hide_a_word or may_be_talk else worst


def narrowed(slots: Sequence[Slot], *, has_digits: bool) -> list[Slot]:
    with_numbers = [
        as_a_number(slot) if _must_be_a_number(slots, at) else slot for at, slot in enumerate(slots)
    ]
    with_lists = _with_lists_of_three(with_numbers, has_digits=has_digits)
    clauses = (list(run) for _, run in groupby(with_lists, _is_break))
    return [slot for clause in clauses for slot in _without_corrected_talk(clause)]


def _must_be_a_number(slots: Sequence[Slot], at: int) -> bool:
    """Whether context makes an ambiguous word a number.

    That holds after "twenty", and for the Persian "no"/nine after words such as "than". The Dari
    "in" also means ten, and is a number unless a word for cards follows.
    """
    before = {sense[-1].tag for slot in slots[at - 1 : at] for sense in slot.senses}
    if before == {Tag.TENS}:
        return not _may_ask_for_a_yes(slots, at)
    if before & _BEFORE_A_NUMBER and slots[at].can_be({Tag.NO}):
        return True
    following = (sense[0].tag for slot in slots[at + 1 : at + 2] for sense in slot.senses)
    return slots[at].can_be({Tag.IN}) and _HOLDING.isdisjoint(following)


def _may_ask_for_a_yes(slots: Sequence[Slot], at: int) -> bool:
    """Whether this word may be a closing "no?". In Persian that is also the word for nine."""
    is_last = any(slot.can_be({Tag.MARK}) for slot in slots[at + 1 : at + 2])
    return is_last and slots[at].can_be({Tag.NO}) and not slots[at - 1].can_be({Tag.AND})


def as_a_number(slot: Slot) -> Slot:
    numbers = [sense for sense in slot.senses if sense[0].tag in _NUMBERS]
    return slot._replace(senses=numbers) if numbers and not slot.is_corrected else slot


def _with_lists_of_three(slots: list[Slot], *, has_digits: bool) -> list[Slot]:
    """In a list of three numbers "a" is one, and "no" is nine unless it opens a list of digits."""
    numeric = [as_a_number(slot) for slot in slots]
    spelled = "".join(s.senses[0][0].tag if len(s.senses[0]) == 1 else Tag.TA for s in numeric)
    for found in _NUMBERS_IN_A_ROW.finditer(spelled):
        start, end = found.span()
        is_counted = Tag.TA in spelled[max(start - 1, 0) : end + 1]
        is_three = sum(tag in _NUMBERS for tag in found[0]) == CODE_LENGTH
        is_refusal = all(slot.can_be(tags_in("NO PAUSE")) for slot in slots[start:end])
        if is_three and not (is_counted or is_refusal):
            start += has_digits and slots[start].can_be({Tag.NO})
            end -= _may_ask_for_a_yes(slots, end - 1)
            slots[start:end] = numeric[start:end]
    return slots


def _is_break(slot: Slot) -> bool:
    return not slot.is_corrected and all(sense[0].tag in _BREAKING for sense in slot.senses)


def _without_corrected_talk(clause: list[Slot]) -> list[Slot]:
    """Undo typo corrections in a clause of chatter, where a likeness to a game word is chance."""
    known = {word.tag for slot in clause if not slot.is_corrected for word in slot.senses[0]}
    if sum(slot.senses[0][0].tag is Tag.STRAY for slot in clause) > 1:
        known.discard(Tag.A)
    corrected = [slot for slot in clause if slot.is_corrected]
    is_guesswork = any(slot.doubt >= TOO_MUCH or len(slot.senses) > 2 for slot in corrected)
    is_talk = not _OF_TALK.isdisjoint(known) or (is_guesswork and len(corrected) > 1)
    if not is_talk or not _OF_A_MOVE.isdisjoint(known):
        return clause
    return [Slot([STRAY]) if slot.is_corrected else slot for slot in clause]
