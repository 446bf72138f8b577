import re

import pytest

from tests.kit.games import ask, free_game, idle
from tests.kit.reading import INVISIBLE, fa
from tests.kit.scenes import scene_of
from tgbot.deduction.hint import hint
from tgbot.deduction.review import review
from tgbot.games.screens import guess, live_board, news, turn
from tgbot.games.screens.ask import hint_screen
from tgbot.games.screens.notepad_page import notepad_page
from tgbot.games.screens.review import verdict
from tgbot.rules.drafts import GuessDraft
from tgbot.rules.game import apply
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Guess
from tgbot.rules.options import Options
from tgbot.rules.player import Player
from tgbot.rules.view import view_of
from tgbot.ui.language import language, plain

t = language("fa")
CODES = ((11, 11, 11), (8, 9, 10), (3, 6, 8))
PLAYERS = tuple(Player(n + 1, name) for n, name in enumerate("ABC"))


def shown(make, game, seat, *details, **changes):
    scene = scene_of(game, seat, players=PLAYERS[: len(game.deal.codes)], **changes)
    return INVISIBLE.sub("", plain(make(t, scene, *details).text))


def test_the_turn_card_counts_what_my_code_could_be_without_using_anyones_hand():
    # 9, 11, 11 and 10, 10, 11 and 10, 11, 11 and mine.
    game = free_game(CODES[:2], idle(0, 1), ask(1, 0, "total", 30, "greater"))
    assert "B فوقش بین ۴ تا کد شک داره" in shown(turn.turn_card, game, 0)


@pytest.mark.parametrize(
    ("answers", "line"),
    [
        (Answers.PUBLIC, "🚨 C کدت رو می‌دونه"),
        (Answers.LATE, "🚨 C تا نوبتش کدت رو می‌فهمه"),
        (Answers.WHISPER, r"C فوقش بین \d{3} تا کد"),
    ],
)
def test_each_opponent_is_as_close_as_what_they_have_heard(answers, line):
    game = free_game(CODES, idle(0, 1), ask(1, 0, "total", 33), idle(2, 1), answers=answers)
    assert "🚨 B کدت رو می‌دونه" in shown(turn.turn_card, game, 0)
    assert re.search(line, shown(notepad_page, game, 0))


def test_a_race_that_nobody_is_near_stays_off_the_turn_card():
    game = free_game(CODES[:2], idle(0, 1), ask(1, 0, "total", 20, "greater"))
    assert ["شک داره" in shown(make, game, 0) for make in (turn.turn_card, notepad_page)] == [
        False,
        True,
    ]


def test_an_answer_that_comes_out_only_after_an_opponents_turn_is_no_threat_yet():
    game = free_game(CODES, idle(0, 1), idle(1, 2), ask(2, 0, "total", 33), answers=Answers.LATE)
    assert re.search(r"🚨 C.*\n👀 B فوقش بین \d{3} تا", shown(notepad_page, game, 0))


def test_the_guess_card_gives_the_odds_and_says_why_they_are_uneven():
    asked = ask(0, 1, "total", 17), idle(1, 0), ask(0, 1, "spread", 5), idle(1, 0)
    game = free_game(((4, 9, 11), (3, 6, 8)), *asked, table=(2, 5, 7, 10))
    cards = [shown(guess.guess_screen, game, 0, GuessDraft(1, c)) for c in ((3, 6, 8), (4, 4, 9))]
    # 3, 6, 8 can be drawn in 3 × 6 × 8 ways, and 4, 4, 9 in 3 × 8.
    assert [re.search(r"(\d+)٪", card)[1] for card in cards] == [fa(86), fa(14)]
    assert "شانس کدها مساوی نیست" in cards[0]


def test_a_sure_guess_needs_no_such_note():
    game = free_game(CODES[1::-1], ask(0, 1, "total", 33), idle(1, 0))
    card = shown(guess.guess_screen, game, 0, GuessDraft(1, CODES[0]))
    assert "۱۰۰٪" in card
    assert "مساوی نیست" not in card


@pytest.mark.parametrize("make", [news.move_made, live_board.board])
def test_spectators_see_who_is_closest_by_what_is_public(make):
    moves = [idle(0, 1), ask(1, 0, "total", 30, "greater"), idle(2, 1), idle(0, 1), idle(1, 2)]
    before, after = (
        [
            (bar, name, count, target)
            for bar, name, target, count in re.findall(
                r"(🟩*)⬜* (\w) ← (\w): فوقش (\d+) کد", shown(make, game, None)
            )
        ]
        for game in (free_game(CODES, *made, answers=Answers.LATE) for made in (moves[:-1], moves))
    )
    assert [(bar, int(count) > 200) for bar, _, count, _ in before] == [("", True)] * 3
    assert after[:2] == [("🟩🟩🟩", "B", "۴", "A"), ("🟩🟩🟩", "C", "۴", "A")]


def test_an_answer_that_only_the_asker_has_heard_counts_for_them_at_its_worst():
    game = free_game(CODES, ask(0, 1, "total", 18, "greater"), answers=Answers.LATE)
    counts = re.findall(r"(\w) ← \w: فوقش (\d+)", shown(live_board.board, game, None))
    assert [(name, int(count) < 150) for name, count in counts] == [
        ("A", True),
        ("B", False),
        ("C", False),
    ]


def test_turning_the_notepad_down_turns_the_race_off():
    game = free_game(CODES, idle(0, 1), ask(1, 0, "total", 33), idle(2, 1))
    for make, seat, *details in (
        (turn.turn_card, 0),
        (guess.guess_screen, 0, GuessDraft(1, CODES[1])),
        (news.move_made, None),
        (live_board.board, None),
    ):
        signs = [
            bool(re.search("🚨|🎲|←", shown(make, game, seat, *details, options=options)))
            for options in (Options(), Options(notepad=False))
        ]
        assert signs == [True, False]


def test_the_hint_and_the_review_say_when_they_count_on_answers_on_their_way():
    moves = (idle(0, 1), ask(1, 2, "total", 19, "greater"), idle(2, 0))
    game = free_game(CODES, *moves, answers=Answers.LATE)
    assert "جواب‌هایی که تو راهه" in shown(hint_screen, game, 0, hint(view_of(game, 0)))
    game = apply(apply(game, ask(0, 2, "total", 20, "greater")), Guess(1, 0, CODES[0]))
    assert "اون موقع تو راه بود" in shown(verdict, game, 0, review(game, 0, skipped={1}))
