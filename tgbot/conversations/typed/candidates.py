"""What one way of taking the words would mean, and whether it can be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import NamedTuple

from tgbot.conversations.typed import guesses, questions
from tgbot.conversations.typed.meanings import Asked, Guessed, Meaning, Named, Trouble
from tgbot.conversations.typed.people import Person
from tgbot.conversations.typed.tags import Tag, Word, Words, pattern, spell, tags_in
from tgbot.conversations.typed.trimming import Core, core_of, opens_with_cards
from tgbot.rules.cards import CODE_LENGTH
from tgbot.rules.question import PLAIN_NUMBERS, Relation, Subject
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.wizard import Draft

_ANNOUNCES_CARDS = tags_in("THEM PLACE")
_OF_ANOTHER_CODE = tags_in("TOLD MINE N")
_COUNTING_ALOUD = (Guessed((1, 2, 3)), Guessed((3, 2, 1)))
_ALL_ALIKE = pattern(
    "(?: THEM | IN )* (?: ALL | THREE | ALL? N3 TA ) (?: TA | THEM | CARD )* N HAVE?"
)
_ONLY_A_NAME = pattern(
    "(?: NO | BREAK | TITLE | OF | TO | PADDING )* PERSON (?: PERSON | TITLE | BREAK | PADDING )*"
)
_MAY_LACK_A_WORD = pattern("(?: SUM | CARDS ) CARD (?: OF | COMPARES | N (?! TA ) ) (?! .* HAVE )")
"""A slip may have swallowed a "two" or a "together"."""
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

    @property
    def is_confirming(self) -> bool:
        return self.begun is not None and self.begun.is_whole


class Rank(IntEnum):
    NOTHING = auto()
    PART = auto()
    TROUBLE = auto()
    WHOLE = auto()


class Candidate(NamedTuple):
    meaning: Meaning
    seats: frozenset[int]
    is_sure: bool

    @property
    def rank(self) -> Rank:
        meaning = self.meaning
        if isinstance(meaning, Trouble):
            return Rank.NOTHING if meaning is Trouble.UNKNOWN else Rank.TROUBLE
        if isinstance(meaning, Guessed):
            return Rank.WHOLE if len(meaning.cards) == CODE_LENGTH else Rank.PART
        if isinstance(meaning, Named):
            return Rank.PART
        if not (meaning.subject or meaning.relation):
            return Rank.NOTHING
        return Rank.WHOLE if meaning.is_whole else Rank.PART


class Corrections(NamedTuple):
    """What the slips in a sentence were taken for."""

    any: bool
    made_a_cue: bool
    """A word that announces a guess."""
    may_hide_a_name: bool
    """The first word became a title."""
    may_hide_a_word: bool
    """A word just before a number, or "of your cards", may have become one that changes nothing."""


def candidates_in(words: Words, setting: Setting, corrected: Corrections) -> Iterator[Candidate]:
    seats = frozenset(word.value for word in words if word.tag is Tag.PERSON)
    if _ONLY_A_NAME.fullmatch(spell(words)) and Word(Tag.BREAK, 1) not in words:
        yield Candidate(Named(), seats, is_sure=True)
        return
    core = core_of(words)
    may_name_someone = not seats and (core.may_name_someone or corrected.may_hide_a_name)
    core = core._replace(may_name_someone=may_name_someone)
    if (guess := _guess_in(core, setting)) is not None:
        meaning, is_sure = _as_a_guess(guess, core, corrected)
        yield Candidate(meaning, seats, is_sure)
        return
    for meaning, is_sure in _as_questions(core, setting, corrected):
        yield Candidate(meaning, seats, is_sure)


def _as_a_guess(
    guess: Guessed | Trouble, core: Core, corrected: Corrections
) -> tuple[Meaning, bool]:
    has_cue = core.has_cue and not (corrected.made_a_cue and core.lost_a_neighbour)
    is_announced = has_cue or not _ANNOUNCES_CARDS.isdisjoint(spell(core.words))
    is_counting = guess in _COUNTING_ALOUD and not is_announced
    if core.lost_a_neighbour and not is_announced:
        is_whole = isinstance(guess, Guessed) and len(guess.cards) == CODE_LENGTH
        return guess if is_whole and not is_counting else Trouble.UNKNOWN, False
    is_not_theirs = (is_counting and core.lost) or not _OF_ANOTHER_CODE.isdisjoint(spell(core.lost))
    # "Are they all 8?" was hardly meant to risk the game.
    is_asked = core.has_mark and _ALL_ALIKE.fullmatch(spell(core.words))
    is_talk = core.is_of_oneself or (corrected.any and core.lost and not is_announced)
    return guess, has_cue or not (is_not_theirs or is_asked or is_talk or core.may_name_someone)


def _as_questions(
    core: Core, setting: Setting, corrected: Corrections
) -> Iterator[tuple[Meaning, bool]]:
    meanings, is_plain, is_doubtful = questions.read(core.words, setting.table)
    if core.lost_a_neighbour and not is_plain and not _names_cards(core):
        meanings = Trouble.UNKNOWN
    if isinstance(meanings, Trouble):
        yield meanings, False
        return
    is_doubtful |= core.may_name_someone or (core.lost_beside_a_number and not is_plain)
    is_doubtful |= corrected.may_hide_a_word
    if corrected.any:
        is_doubtful |= bool(_MAY_LACK_A_WORD.match(spell(core.words)))
        is_doubtful |= core.lost_a_neighbour and not is_plain
    if not core.has_mark:  # It may be a remark.
        is_doubtful |= core.lost_a_neighbour or core.has_cue
        is_doubtful |= bool(core.lost) and not (is_plain or opens_with_cards(core.words))
    for asked in meanings:
        if core.allows_no_others and asked.subject is Subject.ANY and not asked.is_negated:
            yield replace(asked, of_every_card=True), False
            continue
        # "All" goes unsaid, but not where a slip may have hidden another word.
        may_hide = (corrected.any or core.lost_a_neighbour) and asked.of_every_card and not is_plain
        # One word of talk must not be corrected into a change of a finished question.
        may_hide |= corrected.any and setting.is_confirming and not asked.is_whole
        yield _continuing(asked, setting.begun), not (is_doubtful or may_hide)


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
    if not isinstance(begun, QuestionDraft) or asked == Asked():
        return asked
    # A reworded comparison is not the one that the player has in mind.
    is_as_typed = begun.stands_for is None
    if asked.subject is None:
        keeps = is_as_typed and begun.relation is not Relation.PARITY
        return replace(
            asked,
            subject=begun.subject,
            relation=asked.relation or (begun.relation if keeps else None),
            value=begun.value if keeps and asked.value is None else asked.value,
        )
    if (asked.relation, asked.value) == (None, None) and (is_as_typed or begun.subject is None):
        return replace(
            asked, relation=begun.relation, value=begun.value, is_reworded=not is_as_typed
        )
    return asked
