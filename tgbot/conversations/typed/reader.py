"""Reading a message: every way to take its words, and how sure the best of them is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import chain, islice, pairwise, product
from typing import NamedTuple

from tgbot.conversations.typed import equivalents, guesses, questions
from tgbot.conversations.typed.meanings import Asked, Guessed, Meaning, Trouble
from tgbot.conversations.typed.people import STRANGER, Person
from tgbot.conversations.typed.scanner import STRAY, Slot, scan
from tgbot.conversations.typed.tags import Tag, Word, Words, pattern, spell, tags_in
from tgbot.conversations.typed.trimming import Core, core_of, opens_with_cards
from tgbot.rules.cards import CODE_LENGTH
from tgbot.rules.question import PLAIN_NUMBERS, Relation, Subject
from tgbot.screens.drafts import MAX_VALUE, GuessDraft, QuestionDraft, StandsFor

Draft = QuestionDraft | GuessDraft

MOST_CANDIDATES = 32
MOST_CHOICES = 3
_ANNOUNCES_CARDS = tags_in("THEM PLACE")
_OF_STRUCTURE = (Trouble.UNKNOWN, Trouble.TWO_CONDITIONS, Trouble.TWO_CARDS, Trouble.BAD_GUESS)
_EMPTY = tags_in("FILLER OPENER TO IN TA")
_UNDOING = tags_in("NOT ABOUT TOLD")
_OF_ANOTHER_CODE = tags_in("TOLD MINE N")
_COUNTING_ALOUD = (Guessed((1, 2, 3)), Guessed((3, 2, 1)))
_ALL_ALIKE = pattern(
    "(?: THEM | IN )* (?: ALL | THREE | ALL? N3 TA ) (?: TA | THEM | CARD )* N HAVE?"
)
_ADDS = tags_in("PLUS MINUS")


@dataclass(frozen=True, slots=True)
class Setting:
    """What the meaning of a sentence depends on."""

    table: tuple[int, ...] = ()
    values: frozenset[int] = frozenset(PLAIN_NUMBERS)
    """Those that a question may use."""
    people: Sequence[Person] = ()
    """Everyone in the game."""
    opponents: Sequence[int] = ()
    """The seats that can be asked."""
    out: Sequence[int] = ()
    begun: Draft | None = None
    """What is open already, and may be finished or changed by a few words."""


@dataclass(frozen=True, slots=True)
class Reading:
    """Exactly one of `moves`, `part` and `trouble` is set."""

    moves: tuple[Draft, ...] = ()
    """Whole and legal, though perhaps without a target."""
    is_sure: bool = False
    """There is one move, and it needs no "did you mean"."""
    part: Draft | None = None
    """What was understood. It is whole if only its value is more than this table can make."""
    trouble: Trouble | None = None
    target: int | None = None


class _Rank(IntEnum):
    NOTHING = auto()
    PART = auto()
    TROUBLE = auto()
    WHOLE = auto()


class _Candidate(NamedTuple):
    meaning: Meaning
    seats: frozenset[int]
    is_sure: bool

    @property
    def rank(self) -> _Rank:
        meaning = self.meaning
        if isinstance(meaning, Trouble):
            return _Rank.NOTHING if meaning is Trouble.UNKNOWN else _Rank.TROUBLE
        if isinstance(meaning, Guessed):
            return _Rank.WHOLE if len(meaning.cards) == CODE_LENGTH else _Rank.PART
        if not (meaning.subject or meaning.relation or self.seats):
            return _Rank.NOTHING
        return _Rank.WHOLE if meaning.is_whole else _Rank.PART


class _Corrections(NamedTuple):
    any: bool
    a_cue: bool
    to_nothing: bool
    """A word just before a number may have become one that changes nothing."""


def read(text: str, setting: Setting) -> Reading:
    slots = scan(text, setting.people)
    best = _best_of(slots, setting)
    if not (best[0].is_sure and best[0].rank is _Rank.WHOLE):
        best = _without_corrections(slots, best, setting)
    if any(slot.may_be_a_slip_for(_UNDOING) for slot in slots):
        best = _unsure(best)
    return _decide(best, setting)


def _best_of(slots: Sequence[Slot], setting: Setting) -> list[_Candidate]:
    """Those of the highest rank, the sure ones first."""
    ways = list(islice(product(*(slot.senses for slot in slots)), MOST_CANDIDATES + 1))
    corrected = _corrections_in(slots)
    sentences = dict.fromkeys(tuple(chain.from_iterable(way)) for way in ways)
    found = [each for words in sentences for each in _meanings(words, setting, corrected)]
    has_rival = corrected.any and any(map(_is_by_a_word, found))
    if has_rival or len(ways) > MOST_CANDIDATES or any(slot.is_far_fetched for slot in slots):
        found = _unsure(found)
    best = max(each.rank for each in found)
    return sorted((each for each in found if each.rank is best), key=lambda each: not each.is_sure)


def _without_corrections(
    slots: Sequence[Slot], best: list[_Candidate], setting: Setting
) -> list[_Candidate]:
    """A correction may have made a word of the game out of any other word."""
    meanings, other = {each.meaning for each in best}, best
    for fewer in _with_strays(slots):
        other = _best_of(fewer, setting)
        is_better = best[0].rank < _Rank.WHOLE and not _is_by_a_word(best[0])
        is_same = {each.meaning for each in other} == meanings
        if other[0].rank is _Rank.WHOLE and (is_better or is_same):
            return other
    if best[0].rank is _Rank.WHOLE:
        return best
    # A reason must be true of the sentence, so none rests on a correction.
    is_unfounded = isinstance(best[0].meaning, Trouble) or other[0].rank is _Rank.NOTHING
    return _unsure(other) if is_unfounded else best


def _unsure(candidates: list[_Candidate]) -> list[_Candidate]:
    return [each._replace(is_sure=False) for each in candidates]


def _corrections_in(slots: Sequence[Slot]) -> _Corrections:
    return _Corrections(
        any(slot.is_corrected for slot in slots),
        any(slot.may_be_a_slip_for({Tag.GUESS}) for slot in slots),
        any(
            slot.may_be_a_slip_for(_EMPTY) and following.senses[0][0].tag in tags_in("N TENS")
            for slot, following in pairwise(slots)
        ),
    )


def _is_by_a_word(candidate: _Candidate) -> bool:
    """It is refused for one word, such as a "half" or a "not" that was misspelt."""
    return isinstance(candidate.meaning, Trouble) and candidate.meaning not in _OF_STRUCTURE


def _with_strays(slots: Sequence[Slot]) -> Iterator[list[Slot]]:
    """With a corrected word taken as unknown after all: the outermost, and then all of them."""
    corrected = [at for at, slot in enumerate(slots) if slot.is_corrected]
    choices = dict.fromkeys(map(tuple, (corrected[:1], corrected[-1:], corrected)))
    for unknown in filter(None, choices):
        yield [Slot([STRAY]) if at in unknown else slot for at, slot in enumerate(slots)]


def _meanings(words: Words, setting: Setting, corrected: _Corrections) -> Iterator[_Candidate]:
    seats = frozenset(word.value for word in words if word.tag is Tag.PERSON)
    core = core_of(words)
    if seats:
        core = core._replace(may_name_someone=False)
    if (guess := _guess_in(core, setting)) is not None:
        meaning, is_sure = _as_a_guess(guess, core, corrected)
        yield _Candidate(meaning, seats, is_sure)
        return
    for meaning, is_sure in _as_questions(core, setting, corrected):
        yield _Candidate(meaning, seats, is_sure)


def _as_a_guess(
    guess: Guessed | Trouble, core: Core, corrected: _Corrections
) -> tuple[Meaning, bool]:
    has_cue = core.has_cue and not (corrected.a_cue and core.lost_a_neighbour)
    is_announced = has_cue or not _ANNOUNCES_CARDS.isdisjoint(spell(core.words))
    is_counting = guess in _COUNTING_ALOUD and not is_announced
    if core.lost_a_neighbour and not is_announced:
        is_whole = isinstance(guess, Guessed) and len(guess.cards) == CODE_LENGTH
        return guess if is_whole and not is_counting else Trouble.UNKNOWN, False
    is_other = (is_counting and core.lost) or not _OF_ANOTHER_CODE.isdisjoint(spell(core.lost))
    # "Are they all 8?" was hardly meant to risk the game.
    is_asked = core.has_mark and _ALL_ALIKE.fullmatch(spell(core.words))
    return guess, has_cue or not (is_other or is_asked or core.may_name_someone)


def _as_questions(
    core: Core, setting: Setting, corrected: _Corrections
) -> Iterator[tuple[Meaning, bool]]:
    meanings, is_plain, is_doubtful = questions.read(core.words, setting.table)
    if core.lost_a_neighbour and not is_plain and not _names_cards(core):
        meanings = Trouble.UNKNOWN
    if isinstance(meanings, Trouble):
        yield meanings, False
        return
    is_doubtful |= core.may_name_someone or (core.lost_beside_a_number and not is_plain)
    if not core.has_mark:  # It may be a remark.
        is_doubtful |= core.lost_a_neighbour or core.has_cue
        is_doubtful |= bool(core.lost) and not (is_plain or opens_with_cards(core.words))
    for asked in meanings:
        # "All" and "equal" go unsaid, but not where a slip may have hidden another word.
        may_hide = corrected.any if asked.of_every_card else corrected.to_nothing
        yield _continuing(asked, setting.begun), not is_doubtful and (is_plain or not may_hide)


def _names_cards(core: Core) -> bool:
    return not tags_in("PLACE THEM SUM DIFF CARD").isdisjoint(spell(core.words))


def _guess_in(core: Core, setting: Setting) -> Guessed | Trouble | None:
    """A lone number is a guess only on the keypad, and a sum is none in a question's wizard."""
    # "Isn't it 3, 5 and 9?" guesses them too.
    is_coaxing = core.has_mark and spell(core.words).endswith(Tag.NOT)
    guess, begun = guesses.read(core.words[:-1] if is_coaxing else core.words), setting.begun
    count = sum(word.tag in tags_in("N") for word in core.words)
    if isinstance(begun, GuessDraft):
        if isinstance(guess, Guessed) and len(begun.cards + guess.cards) <= CODE_LENGTH:
            return (
                Guessed(begun.cards + guess.cards)
                if len(core.words) == count or count > 1
                else None
            )
        return guess if count > 1 or len(core.words) == count else None
    is_whole = isinstance(guess, Guessed) and len(guess.cards) == CODE_LENGTH
    is_a_list = len(core.words) == count or core.has_cue
    is_value = not _ADDS.isdisjoint(spell(core.words)) and (begun is not None or not is_whole)
    is_value |= begun is not None and count == 2 and Word(Tag.DASH) in core.words
    return guess if not is_value and (is_whole or (count > 1 and is_a_list)) else None


def _continuing(asked: Asked, begun: Draft | None) -> Asked:
    """What the words leave out is taken from the question that is open."""
    if not isinstance(begun, QuestionDraft) or asked.is_whole:
        return asked
    if asked.subject is None and begun.subject is not None:
        keeps_relation = asked.relation is None and begun.relation is not Relation.PARITY
        relation = begun.relation if keeps_relation and asked.value is not None else asked.relation
        return (
            asked if asked == Asked() else replace(asked, subject=begun.subject, relation=relation)
        )
    if begun.subject is None and (asked.relation, asked.value) == (None, None) and asked.subject:
        is_reworded = begun.stands_for is not None
        return replace(asked, relation=begun.relation, value=begun.value, is_reworded=is_reworded)
    return asked


def _decide(chosen: list[_Candidate], setting: Setting) -> Reading:
    first, seats = chosen[0], frozenset[int]().union(*(each.seats for each in chosen))
    if isinstance(first.meaning, Trouble):
        return Reading(trouble=first.meaning)
    if first.rank is _Rank.NOTHING:
        return Reading(trouble=Trouble.UNKNOWN)
    # A name may be two people's, or an ordinary word too.
    askable = seats & set(setting.opponents)
    if all(each.seats for each in chosen) and (not askable or STRANGER in seats):
        return Reading(
            trouble=Trouble.IS_OUT if seats & set(setting.out) else Trouble.NOT_AN_OPPONENT
        )
    target = next(iter(askable)) if len(askable) == 1 else None
    if first.rank is _Rank.PART:
        return Reading(
            part=_as_draft(max((each.meaning for each in chosen), key=_size)), target=target
        )
    meanings = list(dict.fromkeys(_sorted(each.meaning) for each in chosen))
    moves = tuple(dict.fromkeys(filter(None, (_legal(each, setting) for each in meanings))))
    if not moves:
        return replace(_without_a_legal_form(meanings[0]), target=target)
    is_sure = len(meanings) == 1 and any(each.is_sure for each in chosen)
    is_sure = is_sure and not _needs_consent(meanings[0], moves[0])
    return Reading(moves[:MOST_CHOICES], is_sure, target=target)


def _sorted(meaning: Meaning) -> Meaning:
    return Guessed(tuple(sorted(meaning.cards))) if isinstance(meaning, Guessed) else meaning


def _size(meaning: Meaning) -> int:
    if isinstance(meaning, Asked):
        return sum(part is not None for part in (meaning.subject, meaning.relation, meaning.value))
    return len(meaning.cards) if isinstance(meaning, Guessed) else 0


def _legal(meaning: Meaning, setting: Setting) -> Draft | None:
    if isinstance(meaning, Asked):
        return equivalents.legal_form(meaning, setting.values)
    return _as_draft(meaning)


def _needs_consent(meaning: Meaning, move: Draft) -> bool:
    """It is about other cards than the player named, and its answer is the other way round."""
    is_opposite = isinstance(move, QuestionDraft) and move.stands_for is StandsFor.OPPOSITE
    return is_opposite and isinstance(meaning, Asked) and not equivalents.is_simple(meaning)


def _without_a_legal_form(meaning: Meaning) -> Reading:
    assert isinstance(meaning, Asked)
    if meaning.is_negated:
        return Reading(trouble=Trouble.NEGATION)
    if equivalents.is_simple(meaning):
        return Reading(part=_as_draft(meaning))
    if meaning.of_every_card and meaning.relation is not Relation.EQUAL:
        return Reading(part=_as_draft(_by_an_end(meaning)))
    return Reading(trouble=Trouble.EVERY_CARD if meaning.of_every_card else Trouble.TWO_CARDS)


def _by_an_end(asked: Asked) -> Asked:
    """All are greater if the lowest is."""
    ends: dict[Relation | None, Subject] = {
        Relation.GREATER: Subject.LOWEST,
        Relation.LESS: Subject.HIGHEST,
    }
    return replace(asked, subject=ends.get(asked.relation), of_every_card=False)


def _as_draft(meaning: Meaning) -> Draft:
    if isinstance(meaning, Guessed):
        return GuessDraft(cards=meaning.cards)
    assert isinstance(meaning, Asked)
    asked = meaning if equivalents.is_simple(meaning) else _by_an_end(meaning)
    value = None if asked.value is None else max(min(asked.value, MAX_VALUE), -1)
    stands_for = StandsFor.SAME if asked.is_reworded or value != asked.value else None
    subject = None if asked.without is not None else asked.subject
    return QuestionDraft(None, subject, asked.relation, value, value is not None, stands_for)
