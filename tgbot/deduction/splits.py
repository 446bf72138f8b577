"""Questions as splits of a set of codes. A split is represented by one of its two sides."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from random import Random

from tgbot.deduction.odds import Odds
from tgbot.rules.cards import Table
from tgbot.rules.code_set import CodeSet, saying_yes
from tgbot.rules.house_rules import Questions
from tgbot.rules.question import Claim, Question, Relation, Subject, references
from tgbot.rules.view import View


@lru_cache(maxsize=32)
def _legal_questions(table: Table, questions: Questions) -> Mapping[CodeSet, Question]:
    simplest_first = sorted(references(table, questions).items(), key=lambda r: len(r[1].cited))
    by_meaning: dict[CodeSet, Question] = {}
    for (value, reference), subject, relation in product(simplest_first, Subject, Relation):
        if (yes := saying_yes(Claim(subject, relation, value))) not in by_meaning:
            by_meaning[yes] = Question(subject, relation, reference)
    return by_meaning


def splits(codes: CodeSet, cuts: Iterable[CodeSet]) -> list[CodeSet]:
    """The distinct splits of `codes` that these questions make, each given as its yes-set."""
    anchor = codes & -codes
    sides = dict.fromkeys([codes & ~cut if cut & anchor else codes & cut for cut in cuts])
    sides.pop(0, None)
    return list(sides)


def legal_splits(view: View, codes: CodeSet) -> list[CodeSet]:
    """The splits that this game's questions can make, those with simpler questions first."""
    return splits(codes, _legal_questions(view.table, view.rules.questions))


def question_for(view: View, codes: CodeSet, side: CodeSet) -> Question:
    """The simplest question that makes this split."""
    questions = _legal_questions(view.table, view.rules.questions)
    return next(q for yes, q in questions.items() if codes & yes in (side, codes ^ side))


def evenest_first(codes: CodeSet, sides: Iterable[CodeSet], odds: Odds) -> list[CodeSet]:
    whole = odds.mass(codes)
    return sorted(sides, key=lambda side: abs(2 * odds.mass(side) - whole))


def halving(codes: CodeSet, sides: list[CodeSet], odds: Odds, random: Random) -> CodeSet:
    """The split that comes closest to halving the probability. Ties are broken at random."""
    return odds.evenest(codes, random.sample(sides, len(sides)))
