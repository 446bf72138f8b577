"""Turns the best candidates into what the player is offered."""

from dataclasses import dataclass, replace

from tgbot.parser import equivalents
from tgbot.parser.candidates import Candidate, ParseContext, Rank
from tgbot.parser.meanings import Asked, Guessed, Meaning, Named, Trouble
from tgbot.parser.people import STRANGER
from tgbot.rules.drafts import MAX_VALUE, Draft, GuessDraft, QuestionDraft, StandsFor
from tgbot.rules.question import Relation, Subject

MOST_CHOICES = 3


@dataclass(frozen=True, slots=True)
class Reading:
    """The parser's result. Exactly one of `moves`, `part` and `trouble` is set."""

    moves: tuple[Draft, ...] = ()
    """Complete, legal moves, though they may lack a target."""
    is_sure: bool = False
    """There is one move, and it needs no "did you mean"."""
    part: Draft | None = None
    """A partial move. Complete only if the table cannot make its value, or it was already open."""
    trouble: Trouble | None = None
    target: int | None = None


def decide(chosen: list[Candidate], setting: ParseContext) -> Reading:
    first, seats = chosen[0], frozenset[int]().union(*(each.seats for each in chosen))
    if isinstance(first.meaning, Trouble):
        return Reading(trouble=first.meaning)
    if first.rank is Rank.NOTHING:
        return Reading(trouble=Trouble.UNKNOWN)
    # A name may match two players, or also be an ordinary word.
    askable = seats & set(setting.opponents)
    if all(each.seats for each in chosen) and (not askable or STRANGER in seats):
        return Reading(
            trouble=Trouble.IS_OUT if seats & set(setting.out) else Trouble.NOT_AN_OPPONENT
        )
    target = next(iter(askable)) if len(askable) == 1 else None
    if isinstance(first.meaning, Named):
        return Reading(part=setting.begun or QuestionDraft(), target=target)
    if first.rank is Rank.PART:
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


def _legal(meaning: Meaning, setting: ParseContext) -> Draft | None:
    if isinstance(meaning, Asked):
        return equivalents.legal_form(meaning, setting.values)
    return _as_draft(meaning)


def _needs_consent(meaning: Meaning, move: Draft) -> bool:
    """Whether the move has both another subject and the opposite answer to what was typed."""
    is_opposite = isinstance(move, QuestionDraft) and move.stands_for is StandsFor.OPPOSITE
    return is_opposite and isinstance(meaning, Asked) and not equivalents.is_simple(meaning)


def _without_a_legal_form(meaning: Meaning) -> Reading:
    assert isinstance(meaning, Asked)
    if equivalents.is_simple(meaning):
        return Reading(part=_as_draft(meaning))
    if meaning.is_negated:
        return Reading(trouble=Trouble.NEGATION)
    if meaning.of_every_card and meaning.relation is not Relation.EQUAL:
        return Reading(part=_as_draft(_about_lowest_or_highest(meaning)))
    return Reading(trouble=Trouble.EVERY_CARD if meaning.of_every_card else Trouble.TWO_CARDS)


def _about_lowest_or_highest(asked: Asked) -> Asked:
    """Reword "are all greater than 3?" as "is the lowest greater than 3?", and likewise less."""
    ends: dict[Relation | None, Subject] = {
        Relation.GREATER: Subject.LOWEST,
        Relation.LESS: Subject.HIGHEST,
    }
    return replace(asked, subject=ends.get(asked.relation), of_every_card=False)


def _as_draft(meaning: Meaning) -> Draft:
    if isinstance(meaning, Guessed):
        return GuessDraft(cards=meaning.cards)
    assert isinstance(meaning, Asked)
    asked = meaning if equivalents.is_simple(meaning) else _about_lowest_or_highest(meaning)
    value = None if asked.value is None else max(min(asked.value, MAX_VALUE), -1)
    stands_for = StandsFor.SAME if asked.is_reworded or value != asked.value else None
    subject = None if asked.without is not None else asked.subject
    return QuestionDraft(None, subject, asked.relation, value, value is not None, stands_for)
