"""Parses one choice of word senses into candidate meanings, each with its doubt score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import NamedTuple

from tgbot.parser import citations, doubt, guesses, questions, sides
from tgbot.parser.doubt import TOO_MUCH
from tgbot.parser.meanings import Asked, Guessed, Meaning, Named, Trouble
from tgbot.parser.people import Person
from tgbot.parser.tags import Tag, Word, Words, pattern, spell, tags_in
from tgbot.parser.trimming import Core, core_of
from tgbot.rules.cards import CODE_LENGTH
from tgbot.rules.drafts import Draft, GuessDraft, QuestionDraft
from tgbot.rules.question import PLAIN_NUMBERS, Relation, Subject

_ONLY_A_NAME = pattern(
    "(?: NO | BREAK | STOP | TITLE | OF | TO | PADDING )* PERSON"
    "(?: PERSON | TITLE | BREAK | STOP | PADDING )*"
)
_NAMES_CARDS = tags_in("PLACE THEM SUM DIFF CARD")
_ADDS = tags_in("PLUS MINUS")


@dataclass(frozen=True, slots=True)
class ParseContext:
    """The game context that a sentence is parsed in."""

    table: tuple[int, ...] = ()
    values: frozenset[int] = frozenset(PLAIN_NUMBERS)
    """The values that a question may compare with."""
    people: Sequence[Person] = ()
    """Everyone in the game."""
    opponents: Sequence[int] = ()
    """The seats that can be asked."""
    out: Sequence[int] = ()
    begun: Draft | None = None
    """The move being entered, which a few more words may finish or change."""
    right_to_left: bool | None = None
    """How the player's screen shows the cards, if that is known."""

    @property
    def is_confirming(self) -> bool:
        return self.begun is not None and self.begun.is_whole


class Rank(IntEnum):
    """How much of a move a candidate is. The highest rank wins, whatever its doubt."""

    NOTHING = auto()
    PART = auto()
    TROUBLE = auto()
    WHOLE = auto()


class Candidate(NamedTuple):
    meaning: Meaning
    seats: frozenset[int]
    doubt: int

    @property
    def is_sure(self) -> bool:
        return self.doubt < TOO_MUCH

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


def candidates_in(words: Words, setting: ParseContext) -> Iterator[Candidate]:
    seats = frozenset(word.value for word in words if word.tag is Tag.PERSON)
    if _ONLY_A_NAME.fullmatch(spell(words)):
        yield Candidate(Named(), seats, 0)
        return
    core = core_of(sides.as_places(words, setting.right_to_left))
    is_talk = core.dropped_unknown_word and _NAMES_CARDS.isdisjoint(spell(core.words))
    if (guess := _guess_in(core, setting)) is not None:
        cards = guess.cards if isinstance(guess, Guessed) else ()
        is_talk &= not core.has_cue and (len(cards) < CODE_LENGTH or cards in doubt.COUNTING_ALOUD)
        yield Candidate(Trouble.UNKNOWN if is_talk else guess, seats, doubt.of_a_guess(core, cards))
        return
    for meaning, cost in _as_questions(core, setting, is_talk=is_talk):
        yield Candidate(meaning, seats, cost)


def _as_questions(
    core: Core, setting: ParseContext, *, is_talk: bool
) -> Iterator[tuple[Meaning, int]]:
    found, cited = [questions.read(core.words, setting.table)], []
    if not found[0].is_whole:
        rests = citations.questions_in(core, setting.table)
        cited = [each for rest in rests if (each := questions.read(rest, setting.table)).is_whole]
    is_read = bool(cited) or not isinstance(found[0].meanings, Trouble)
    cost = doubt.of_a_question(core, is_cited=bool(cited)) if is_read else TOO_MUCH
    for meanings, is_plain, is_doubtful in cited or found:
        if is_talk and not is_plain:
            yield Trouble.UNKNOWN, cost
        elif isinstance(meanings, Trouble):
            yield meanings, cost
        else:
            for asked in meanings:
                if core.allows_no_others and asked.subject is Subject.ANY and not asked.is_negated:
                    yield replace(asked, of_every_card=True), TOO_MUCH
                else:
                    yield _continuing(asked, setting.begun), cost + TOO_MUCH * is_doubtful


def _guess_in(core: Core, setting: ParseContext) -> Guessed | Trouble | None:
    """The words as a guess, if they are one.

    A lone number counts only while a guess is being entered. While a question is open, a sum such
    as "3 + 5 + 9" is its value, not a guess.
    """
    # "Isn't it 3, 5 and 9?" guesses them too.
    is_coaxing = core.is_asked and spell(core.words).endswith(Tag.NOT)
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
    """Fill in what the words leave out from the question being entered."""
    if not isinstance(begun, QuestionDraft) or asked == Asked():
        return asked
    # A reworded comparison is not the one that the player typed, so it is not reused.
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
