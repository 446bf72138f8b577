"""The limits on lines, characters and taps, over seeded games with the longest names."""

from dataclasses import replace
from functools import cache
from itertools import accumulate, product
from random import Random

import pytest

from tests.kit.games import legal_move, new_game
from tests.kit.reading import INVISIBLE
from tests.kit.scenes import scene_of
from tests.ui.test_screens import NAMES, longest_game
from tgbot.deduction.computer import medium
from tgbot.deduction.notepad import candidates
from tgbot.features.ratings.screens import prediction_offer, right_predictions
from tgbot.games.documents.match import GroupMatch
from tgbot.games.handlers.wizards import aimed
from tgbot.games.screens import history, live_board, news, spectator, turn, votes
from tgbot.games.screens.ask import ask_screen
from tgbot.games.screens.guess import guess_screen
from tgbot.games.screens.notepad_page import notepad_page
from tgbot.playground.content import read_text
from tgbot.rules.code_set import members, saying_yes
from tgbot.rules.drafts import GuessDraft, QuestionDraft
from tgbot.rules.game import Game, Status, apply, cancel
from tgbot.rules.moves import Guess
from tgbot.rules.options import Options
from tgbot.rules.question import ONE_CARD, Claim, Relation, Subject, references
from tgbot.rules.rating import Unrated
from tgbot.rules.view import view_of
from tgbot.rules.votes import VoteEnd
from tgbot.ui.language import language, plain
from tgbot.ui.screen import MAX_PANEL, length_of, with_first_line
from tgbot.ui.taps import Action
from tgbot.util.languages import LANGUAGES

SIZES = (2, 3, 4)
LONGEST = (NAMES["long"], NAMES["emoji"], "a.b" * 20)


@cache
def states(players, seed):
    """Every state of a game in which most moves are sensible, and some are not."""
    random = Random(seed)
    found = [new_game(random, players)]
    while (game := found[-1]).status is Status.RUNNING:
        is_sensible = random.random() < 0.8
        move = medium(view_of(game, game.turn), random) if is_sensible else legal_move(game, random)
        found.append(apply(game, move))
    return found


def wordiest(players):
    game = longest_game()
    moves = [played.move for played in game.history[:60]]
    return list(accumulate(moves, apply, initial=Game(game.deal)))[::20] if players == 4 else []


def fullest(game, seat, name, number):
    """In a panel, with every move hinted, a vote open, and every third with the notepad off."""
    return scene_of(
        game,
        seat,
        name,
        GroupMatch,
        ephemeral=seat is not None,
        hinted=tuple(range(len(game.history))),
        voters=tuple(game.remaining[1:]),
        options=Options(game.deal.rules, notepad=number % 3 > 0),
    )


def cases(players):
    games = [
        *wordiest(players),
        *(game for seed in range(3) for game in states(players, seed)[:-1]),
    ]
    return [(game, LONGEST[n // 3 % 3], n) for n, game in enumerate(games)]


def line_count(shown):
    return shown.text.count("\n") + 1


def fits_a_panel(shown):
    assert length_of(shown.text) <= MAX_PANEL, shown.text
    read_text(shown.text, "HTML", MAX_PANEL)


@pytest.mark.parametrize(("code", "players"), list(product(LANGUAGES, SIZES)))
def test_the_turn_card_fits_a_phone_and_a_panel(code, players):
    t = language(code)
    longest_note = max((votes.ending(t, why) for why in VoteEnd), key=len)
    for game, name, number in cases(players):
        for seat in (game.turn, game.turn - 1 if game.turn else 1):
            scene = fullest(game, seat, name, number)
            card = turn.turn_card(t, scene, reminder=number % 2)
            noted = with_first_line(t, longest_note, turn.turn_card(t, replace(scene, voters=())))
            for shown in (card, noted):
                assert line_count(shown) <= (12 if players == 2 else 20), shown.text
                fits_a_panel(shown)


@pytest.mark.parametrize(("code", "players"), list(product(LANGUAGES, SIZES)))
def test_every_other_page_of_a_game_fits_a_panel(code, players):
    t = language(code)
    for game, name, number in cases(players)[::2]:
        scene = fullest(game, game.turn, name, number)
        watching = replace(fullest(game, None, name, number), for_spectator=True, ephemeral=True)
        note, rows = prediction_offer(t, watching, 0 if number % 4 else None)
        target = scene.view.opponents[0]
        for shown in (
            spectator.public_notepad(t, watching, [note], rows),
            *(
                make(t, each)
                for make in (history.history_page, notepad_page)
                for each in (scene, watching)
            ),
            history.history_page(t, fullest(cancel(game), 0, name, number), 0),
            ask_screen(t, scene, QuestionDraft(), t("typed.partial")),
            ask_screen(t, scene, QuestionDraft(target, Subject.SPREAD, Relation.LESS, 99)),
            guess_screen(t, scene, GuessDraft(), t("typed.bad_guess")),
        ):
            fits_a_panel(shown)


@pytest.mark.parametrize(("code", "players"), list(product(LANGUAGES, SIZES)))
def test_the_board_has_twelve_lines_at_most_and_the_result_eight(code, players):
    t = language(code)
    for game, name, number in cases(players):
        assert line_count(live_board.board(t, fullest(game, None, name, number))) <= 12
    for seed, name in product(range(3), LONGEST):
        for ended in (states(players, seed)[-1], cancel(states(players, seed)[-2])):
            scene = fullest(ended, None, name, 1)
            scene = replace(scene, unrated=Unrated.TOO_MANY_TODAY, cancelled_by=scene.players)
            scene = replace(scene, duels_won=(12, 3)[: 2 * (players == 2)])
            shown = news.result(t, scene, [right_predictions(t, ["نگار"] * 30)])
            assert (line_count(shown) <= 8, shown.picture is not None) == (True, True), shown.text


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_notification_says_that_it_is_your_turn_and_what_happened(code):
    t, game = language(code), states(3, 0)[4]
    first = turn.turn_card(t, scene_of(game, game.turn)).text.splitlines()[0]
    assert INVISIBLE.sub("", first).startswith(t("turn.yours"))
    assert plain(t("move.ask_short", who="", question="", answer=""))[:3] in first


def taps_to_each_move(scene):
    """By move: the fewest taps from the turn card, counting ✅."""
    t, view, fewest, seen = language("fa"), scene.view, {}, set()
    screens = [turn.turn_card(t, scene)]
    for count in range(1, 5):
        taps = {tap for shown in screens for tap in shown.taps} - seen
        seen, screens = seen | taps, []
        for tap in taps:
            if tap.action is Action.GUESS and (draft := GuessDraft.decode(tap.detail)).is_whole:
                fewest.setdefault(Guess(view.turn, draft.target, draft.cards), count + 1)
            elif tap.action is Action.ASK:
                draft = aimed(QuestionDraft.decode(tap.detail), scene)
                if question := draft.question(view):
                    fewest.setdefault((draft.target, question.claim(view.table)), count + 1)
                else:
                    screens.append(ask_screen(t, scene, draft))
    return fewest


@pytest.mark.parametrize(("players", "seed"), list(product(SIZES, range(2))))
def test_a_card_takes_three_taps_any_question_five_and_one_of_a_few_codes_two(players, seed):
    played, guesses = states(players, seed)[:-1], 0
    for game in (played[0], played[len(played) // 2], played[-1]):
        scene = scene_of(game, game.turn)
        fewest, view = taps_to_each_move(scene), scene.view
        legal = references(view.table, view.rules.questions)
        for target in view.opponents:
            codes = candidates(view, target)
            for subject, relation, value in product(Subject, Relation, legal):
                claim = Claim(
                    subject, relation, value % 2 if relation is Relation.PARITY else value
                )
                is_quick = subject in ONE_CARD and codes & saying_yes(claim) not in (0, codes)
                assert fewest[target, claim] <= (3 + (len(view.opponents) > 1) if is_quick else 5)
            for code in members(codes) if codes.bit_count() <= 6 else ():
                assert fewest[Guess(view.turn, target, code)] == 2
                guesses += 1
    assert guesses


def test_shortcuts_with_long_names_get_rows_of_their_own():
    game, t = states(4, 0)[0], language("fa")
    for name, widths in (("علی", [3]), ("ربات متوسط", [2, 1]), (NAMES["long"], [1, 1, 1])):
        rows = turn.question_shortcuts(t, scene_of(game, game.turn, name))
        assert [len(row) for row in rows] == widths
