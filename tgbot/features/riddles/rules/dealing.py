"""Dealing a riddle: pick random clues about a code until their solution has the wanted level."""

from collections.abc import Container, Sequence
from functools import cache, reduce
from operator import and_
from random import Random
from typing import NamedTuple

from tgbot.deduction.notepad import possible_cards
from tgbot.features.riddles.rules.riddle import Clue, Difficulty, Riddle
from tgbot.features.riddles.rules.solver import Strike, cases_in, solve
from tgbot.rules.cards import Code, Table, cards_left
from tgbot.rules.code_set import BIT, CODES, EVERY_CODE, CodeSet, saying_yes
from tgbot.rules.deal import TABLE_SIZE
from tgbot.rules.house_rules import Deck
from tgbot.rules.question import (
    ONE_CARD,
    PLAIN_NUMBERS,
    Claim,
    Question,
    Relation,
    Subject,
    table_references,
)

_TRIES_FOR_A_CODE = 12


class Recipe(NamedTuple):
    """What a level's riddles are like."""

    subjects: Sequence[Subject]
    """Each is asked about at most once, so that the clues vary."""
    named_cards: int
    """The most clues that simply name a card."""
    clues: range
    strikes: range
    cases: Container[int]
    keeps: tuple[float, float]
    """The least and greatest share of the codes that a clue leaves, unless it is the last."""


RECIPES = {
    Difficulty.EASY: Recipe(
        (*ONE_CARD, Subject.ANY, Subject.TOTAL, Subject.SPREAD),
        1,
        range(3, 4),
        range(4),
        [0],
        (0, 0.3),
    ),
    Difficulty.MEDIUM: Recipe(tuple(Subject), 0, range(4, 6), range(5, 7), [0], (0.1, 0.4)),
    Difficulty.HARD: Recipe(tuple(Subject), 0, range(4, 7), range(6), range(4, 11), (0.08, 0.4)),
}


class _Fact(NamedTuple):
    claim: Claim
    fitting: CodeSet
    names_a_card: bool


def deal_riddle(level: Difficulty, random: Random) -> Riddle:
    recipe, deck = RECIPES[level], list(cards_left(Deck.RISING).elements())
    while True:
        table, code = tuple(sorted(random.sample(deck, TABLE_SIZE[2]))), random.choice(CODES)
        facts = _facts_about(code, table, recipe)
        for _ in range(_TRIES_FOR_A_CODE):
            random.shuffle(picked := _pick(facts, recipe, random))
            if _fits(recipe, picked):
                return Riddle(level, table, tuple(_clue(f.claim, table, code) for f in picked))


def _facts_about(code: Code, table: Table, recipe: Recipe) -> list[list[_Fact]]:
    """For each subject: what the table's questions would say about the code."""
    values = table_references(table)
    parities = {value % 2 for value in values}
    return [
        [
            fact
            for fact in _all_facts(subject, code)
            if fact.claim.value in (parities if fact.claim.relation is Relation.PARITY else values)
            and (recipe.named_cards or not fact.names_a_card)
        ]
        for subject in recipe.subjects
    ]


def _all_facts(subject: Subject, code: Code) -> list[_Fact]:
    bit = BIT[code]
    return [fact for fact in _possible_facts(subject) if fact.fitting & bit]


@cache
def _possible_facts(subject: Subject) -> list[_Fact]:
    """Each question about the subject with each answer, if that tells something."""
    facts = []
    for relation in Relation:
        for value in range(2) if relation is Relation.PARITY else PLAIN_NUMBERS:
            yes = saying_yes(claim := Claim(subject, relation, value))
            for fitting in (yes, EVERY_CODE ^ yes) if yes not in (0, EVERY_CODE) else ():
                is_held = (subject, relation, fitting) == (Subject.ANY, Relation.EQUAL, yes)
                facts.append(
                    _Fact(claim, fitting, is_held or 1 in map(len, possible_cards(fitting)))
                )
    return facts


def _pick(facts: list[list[_Fact]], recipe: Recipe, random: Random) -> list[_Fact]:
    """Facts that leave one code, none of them idle; or none, if the subjects run out first."""
    picked: list[_Fact] = []
    codes, (least_share, most_share) = EVERY_CODE, recipe.keeps
    for about in random.sample(facts, len(facts)):
        count = codes.bit_count()
        may_end = len(picked) + 1 >= recipe.clues.start
        fewest, most = max(least_share * count, 2), min(max(most_share * count, 2), count - 1)
        left = [(codes & fact.fitting).bit_count() for fact in about]
        ending = may_end and 1 in left
        if ending:
            fewest = most = 1
        if choices := [at for at, kept in enumerate(left) if fewest <= kept <= most]:
            picked.append(about[random.choice(choices)])
            codes &= picked[-1].fitting
        if ending:
            return _without_idle(picked)
    return []


def _without_idle(facts: list[_Fact]) -> list[_Fact]:
    for fact in list(facts):
        others = [each for each in facts if each is not fact]
        if reduce(and_, (each.fitting for each in others), EVERY_CODE).bit_count() == 1:
            facts = others
    return facts


def _fits(recipe: Recipe, facts: Sequence[_Fact]) -> bool:
    if len(facts) not in recipe.clues or sum(f.names_a_card for f in facts) > recipe.named_cards:
        return False
    steps = solve([fact.fitting for fact in facts])
    strikes = sum(isinstance(step, Strike) for step in steps)
    return strikes in recipe.strikes and cases_in(steps) in recipe.cases


def _clue(claim: Claim, table: Table, code: Code) -> Clue:
    questions = (
        Question(claim.subject, claim.relation, r) for r in table_references(table).values()
    )
    asking_it = (question for question in questions if question.claim(table) == claim)
    return Clue(min(asking_it, key=lambda each: len(each.reference.cited)), claim.holds_for(code))
