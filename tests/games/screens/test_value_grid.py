import re
from dataclasses import replace
from itertools import product

import pytest

from tests.kit.games import ask, free_game, idle, running_game
from tests.kit.scenes import scene_of
from tgbot.deduction.notepad import candidates
from tgbot.games.screens.ask import ask_screen
from tgbot.games.screens.guess import guess_screen
from tgbot.rules.code_set import members
from tgbot.rules.drafts import GuessDraft, QuestionDraft
from tgbot.rules.game import Game
from tgbot.rules.options import Options
from tgbot.rules.question import COMPARISONS, Claim, Relation, Subject, references
from tgbot.rules.view import view_of
from tgbot.ui.language import language

t = language("en")


def numbers_on(shown):
    return [int(b["text"]) for row in shown.keyboard for b in row if b["text"].isdigit()]


def blue_on(shown):
    return [int(b["text"]) for row in shown.keyboard for b in row if b.get("style") == "primary"]


@pytest.mark.parametrize("seed", range(12))
def test_every_value_is_offered_and_those_that_can_teach_are_blue(seed):
    game = running_game(seed, most_moves=10)
    scene = scene_of(game, game.turn)
    target = scene.view.opponents[0]
    codes = list(members(candidates(scene.view, target)))
    legal = list(references(game.deal.table, game.deal.rules.questions))
    for subject, relation in product(Subject, COMPARISONS):
        draft = QuestionDraft(target, subject, relation)
        differing = {subject.measure(code): code for code in codes}.values()
        answers = {v: {Claim(subject, relation, v).holds_for(c) for c in differing} for v in legal}
        useful = [value for value in legal if len(answers[value]) == 2]
        shown = ask_screen(t, scene, draft)
        assert (numbers_on(shown), blue_on(shown)) == (legal, useful)
        assert (t("ask.nothing_to_learn") in shown.text) == (not useful)
        assert len(shown.keyboard) <= 6
        assert max(map(len, shown.keyboard)) <= 7


def test_with_the_notepad_down_the_values_give_nothing_away():
    game = free_game(((4, 9, 11), (3, 6, 8)), ask(0, 1, "total", 20, "less"), idle(1, 0))
    draft, plain = QuestionDraft(1, Subject.TOTAL, Relation.GREATER), Options(notepad=False)
    helped, unhelped, at_the_deal = (
        blue_on(ask_screen(t, scene, draft))
        for scene in (
            scene_of(game, 0),
            scene_of(game, 0, options=plain),
            scene_of(Game(game.deal), 0),
        )
    )
    assert (max(helped), unhelped) == (18, at_the_deal)


def test_no_step_says_how_a_question_would_split_the_codes():
    game = Game(running_game(3, players=2).deal)
    scene, draft = scene_of(game, 0), QuestionDraft(1, Subject.TOTAL, Relation.GREATER)
    for value in numbers_on(ask_screen(t, scene, draft)):
        for each in (replace(draft, relation=None), draft, replace(draft, value=value, plain=True)):
            numbers = map(int, re.findall(r"\d+", ask_screen(t, scene, each).text))
            assert {number for number in numbers if number > 33} == set()


def test_the_games_name_is_the_last_line_of_every_step():
    game = running_game(2, players=4)
    scene, target = scene_of(game, game.turn), view_of(game, game.turn).opponents[0]
    parts = (target, Subject.TOTAL, Relation.LESS, game.deal.table[0])
    steps = [ask_screen(t, scene, QuestionDraft(*parts[:n])) for n in range(5)]
    steps += [guess_screen(t, scene, GuessDraft(target, (9,) * n)) for n in range(4)]
    steps.append(guess_screen(t, scene, GuessDraft()))
    assert [s.text for s in steps if "Penguin" not in s.text.splitlines()[-1].title()] == []
