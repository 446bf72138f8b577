from tests.kit.games import ask, free_game, idle
from tests.kit.scenes import scene_of
from tgbot.games.screens.notepad import page
from tgbot.rules.house_rules import Answers
from tgbot.ui.language import language

CODES = ((4, 9, 11), (8, 9, 10), (3, 6, 8))


def lines_about_seat_2(*moves):
    game = free_game(CODES, *moves, answers=Answers.LATE)
    return page(language("fa"), scene_of(game, 1), 2).splitlines()[1:]


def test_an_opponent_whom_nobody_has_asked_takes_two_lines():
    nothing, count = lines_about_seat_2()
    assert nothing == "هنوز جوابی ازش نداری."
    assert count.endswith("هنوز ممکنه.")


def test_a_question_has_one_line_with_the_most_that_was_heard_of_it():
    first, second = (ask(asker, 2, "total", 17) for asker in (0, 1))
    noted = [
        [line for line in lines_about_seat_2(*moves) if "«" in line]
        for moves in ([first], [first, second], [idle(0, 1), second, idle(2, 0), first])
    ]
    question = "«جمع کارت‌هات ۱۷ می‌شه؟»"
    assert noted == [[f"⏳ {question} جوابش تو راهه"], *[[f"🟢 {question} بله"]] * 2]
