import json
from itertools import product
from pathlib import Path

import pytest

from tgbot.rules.deal import Deal
from tgbot.rules.game import Game, apply
from tgbot.rules.house_rules import HouseRules, Questions
from tgbot.rules.moves import Ask
from tgbot.rules.question import Question, Reference, Relation, Subject, table_references

ANSWERS = (Path(__file__).parents[1] / "data" / "answers.jsonl").read_text().splitlines()


@pytest.mark.parametrize("case", list(map(json.loads, ANSWERS)))
def test_the_bot_answers_truly(case):
    cited = Reference(tuple(case.get("plus", ())), tuple(case.get("minus", ())), case.get("number"))
    question = Question(Subject(case["subject"]), Relation(case["relation"]), cited)
    rules = HouseRules(questions=Questions.FREE if "number" in case else Questions.TABLE)
    game = Game(Deal(rules, tuple(case["table"]), ((1, 2, 3), tuple(case["code"]))))
    assert apply(game, Ask(0, 1, question)).history[-1].result is case["answer"]


@pytest.mark.parametrize(
    "reference",
    [
        Reference(),
        Reference((0, 0)),
        Reference((1,), (1,)),
        Reference((0, 1, 2, 3)),
        Reference((4,)),
        Reference((-1,)),
        Reference((0,), (1,)),
        Reference(number=34),
        Reference((0,), number=3),
    ],
)
def test_references_that_no_house_rule_allows(reference):
    assert not any(reference.is_legal((3, 7, 9, 11), questions) for questions in Questions)


def test_a_plain_number_needs_free_questions():
    assert [Reference(number=10).is_legal((3, 7, 9, 11), q) for q in Questions] == [False, True]


@pytest.mark.parametrize("table", [(3, 7, 9, 11), (4, 4, 6, 11), (1, 2, 8, 8, 10, 11)])
def test_every_value_is_offered_with_the_fewest_cards(table):
    fewest = {}
    for signs in product((0, 1, -1), repeat=len(table)):
        size, value = sum(map(abs, signs)), sum(s * c for s, c in zip(signs, table, strict=True))
        if 1 <= size <= 3 and value >= 0:
            fewest[value] = min(size, fewest.get(value, 3))
    offered = table_references(table)
    assert {ref.value(table): len(ref.cited) for ref in offered.values()} == fewest
