import re

import pytest

from tests.kit.games import ask, free_game, idle, running_game
from tests.kit.reading import INVISIBLE, fa
from tests.kit.scenes import scene_of
from tgbot.deduction.notepad import candidates
from tgbot.games.screens import notepad, turn
from tgbot.games.screens.notepad_page import notepad_page
from tgbot.rules.code_set import members
from tgbot.rules.house_rules import Answers
from tgbot.ui.language import language, plain

t = language("fa")
CODES = ((4, 9, 11), (8, 9, 10), (3, 6, 8))


def late(*moves):
    return scene_of(free_game(CODES, *moves, answers=Answers.LATE), 1)


def test_an_opponent_of_whom_nothing_has_been_heard_takes_no_line():
    assert notepad.summary(t, late(ask(0, 2, "total", 17)), 2) is None


def test_a_question_has_one_line_with_the_most_that_was_heard_of_it():
    first, second = (ask(asker, 2, "total", 17) for asker in (0, 1))
    noted = [
        notepad.answers(t, late(*moves), 2)
        for moves in ([first], [first, second], [idle(0, 1), second, idle(2, 0), first])
    ]
    question = "«جمع کارت‌هات ۱۷ می‌شه؟»"
    assert noted == [[f"⏳ {question} جوابش تو راهه"], *[[f"🟢 {question} بله"]] * 2]


@pytest.mark.parametrize("seed", range(20))
def test_each_row_has_every_number_and_strikes_out_just_the_impossible(seed):
    game = running_game(seed, most_moves=8)
    scene = scene_of(game, game.turn)
    for target in scene.view.opponents:
        codes = list(members(candidates(scene.view, target)))
        rows = notepad.deductions(t, scene, target).splitlines()[1:4]
        for place, row in enumerate(rows):
            assert list(map(int, re.findall(r"\d+", row))) == list(range(1, 12))
            standing = re.findall(r"\d+", re.sub("<s>.*?</s>", "", row))
            assert set(map(int, standing)) == {code[place] for code in codes}


def test_few_codes_are_listed_likeliest_first_and_each_has_a_button():
    asked = ask(0, 1, "total", 17), idle(1, 0), ask(0, 1, "spread", 5), idle(1, 0)
    # 3, 6, 8 can be drawn in 3 × 3 × 8 ways, and 4, 4, 9 in 6 × 8, until a 4 is seen.
    for own, order in (((6, 6, 6), "(۳، ۶، ۸) (۴، ۴، ۹)"), ((3, 3, 6), "(۴، ۴، ۹) (۳، ۶، ۸)")):
        game = free_game((own, (3, 6, 8)), *asked, table=(2, 5, 7, 10))
        card = turn.turn_card(t, scene_of(game, 0))
        assert order in card.text
        keys = [INVISIBLE.sub("", button["text"]) for button in card.keyboard[0][::-1]]
        assert keys == [f"🔑 {code}" for code in re.findall(r"\((.*?)\)", order)]


def test_the_card_after_a_move_says_what_the_answer_ruled_out():
    before, after = (
        scene_of(free_game(CODES[:2], *moves), 0)
        for moves in ([], [ask(0, 1, "middle", 6, "greater")])
    )
    gone = candidates(before.view, 1).bit_count() - candidates(after.view, 1).bit_count()
    text = plain(turn.moved(t, after, None).text)
    assert f"بله\n✂️ {fa(gone)} کد خط خورد (وسطی ۲ تا ۶؛ بزرگ ۳ تا ۶)" in text


def test_the_whole_notepad_counts_the_answers_that_it_has_no_room_for():
    moves = [move for n in range(33) for move in (ask(0, 1, "pair", n), idle(1, 0))]
    text = notepad_page(t, scene_of(free_game(CODES[:2], *moves), 0)).text
    earlier = int(re.search(r"(\d+) جواب قدیمی‌تر", text)[1])
    assert (earlier + text.count("«"), "جمعشون ۳۲" in text) == (33, True)
