"""Rewords a typed question as an equivalent one that the rules and this table allow."""

from functools import lru_cache
from itertools import product

from tgbot.parser.meanings import Asked
from tgbot.rules.code_set import BIT, CODES, EVERY_CODE, CodeSet, saying_yes
from tgbot.rules.drafts import QuestionDraft, StandsFor
from tgbot.rules.question import Claim, Relation, Subject

Values = frozenset[int]
"""The values that a question may compare with."""


def legal_form(asked: Asked, values: Values) -> QuestionDraft | None:
    """The question itself if legal, or else a legal one that means the same or the opposite."""
    assert asked.subject is not None
    assert asked.relation is not None
    assert asked.value is not None
    claim = Claim(asked.subject, asked.relation, asked.value)
    if is_simple(asked) and _is_legal(claim, values):
        if asked.is_negated:
            return _draft(claim, StandsFor.OPPOSITE)
        return _draft(claim, StandsFor.SAME if asked.is_reworded else None)
    codes = _saying_yes(asked, claim)
    if codes in (0, EVERY_CODE):
        return None
    legal = _by_answers(values)
    for wanted, kind in ((codes, StandsFor.SAME), (EVERY_CODE ^ codes, StandsFor.OPPOSITE)):
        if claims := legal.get(wanted):
            return _draft(min(claims, key=lambda each: each.subject is not claim.subject), kind)
    return None


def is_simple(asked: Asked) -> bool:
    """Whether the rules have this subject: it is neither "every card" nor two particular cards."""
    return not asked.of_every_card and asked.without is None


def _saying_yes(asked: Asked, claim: Claim) -> CodeSet:
    codes = _for_subject(claim, asked.of_every_card, asked.without)
    return EVERY_CODE ^ codes if asked.is_negated else codes


@lru_cache(maxsize=512)
def _for_subject(claim: Claim, of_every_card: bool, without: int | None) -> CodeSet:
    _, relation, value = claim
    if of_every_card:
        return sum(BIT[code] for code in CODES if all(relation.holds(n, value) for n in code))
    if without is not None:
        return sum(BIT[code] for code in CODES if relation.holds(sum(code) - code[without], value))
    return (
        saying_yes(claim) if value <= sum(max(CODES)) else EVERY_CODE * (relation is Relation.LESS)
    )


@lru_cache(maxsize=64)
def _by_answers(values: Values) -> dict[CodeSet, list[Claim]]:
    found: dict[CodeSet, list[Claim]] = {}
    for subject, relation in product(Subject, Relation):
        for value in sorted({v % 2 for v in values} if relation is Relation.PARITY else values):
            claim = Claim(subject, relation, value)
            found.setdefault(saying_yes(claim), []).append(claim)
    return found


def _is_legal(claim: Claim, values: Values) -> bool:
    if claim.relation is Relation.PARITY:
        return any(value % 2 == claim.value for value in values)
    return claim.value in values


def _draft(claim: Claim, stands_for: StandsFor | None) -> QuestionDraft:
    return QuestionDraft(None, *claim, plain=True, stands_for=stands_for)
