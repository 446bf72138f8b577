from collections import Counter
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import product
from math import comb, log2

import pytest

from tgbot.deduction.notepad import candidates
from tgbot.features.daily import rules as daily_rules
from tgbot.features.daily.rules import par_of
from tgbot.rules.cards import cards_left
from tgbot.rules.clock import day_of, start_of
from tgbot.rules.code_set import BIT, dealable
from tgbot.rules.deal import is_solvable
from tgbot.rules.game import Game, Status, apply, replay
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.outages import Outages
from tgbot.rules.question import Question, Reference, Relation, Subject
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.view import view_of

DAY = date(2026, 1, 5)
NO_OUTAGE = Outages()


def deal_for(secret, day, user=101):
    return daily_rules.deal_for(secret, day, daily_rules.table_for(secret, day), user)


PUZZLE = deal_for("secret", DAY)
QUESTION = Ask(0, 1, Question(Subject.MIDDLE, Relation.GREATER, Reference((0,))))


def days(count):
    return [DAY + timedelta(days=n) for n in range(count)]


def moment(text):
    return datetime.fromisoformat(text).timestamp()


def test_a_day_is_tehrans_and_a_try_closes_when_the_next_one_ends():
    assert day_of(moment("2026-01-05T20:29:59Z")) == DAY
    assert day_of(moment("2026-01-05T20:30:00Z")) == date(2026, 1, 6)
    assert daily_rules.closing_of(DAY) == moment("2026-01-07T00:00+03:30")


def test_each_day_has_a_solvable_table_of_four_and_a_code_from_the_rest_of_the_deck():
    for day in days(60):
        puzzle = deal_for("secret", day)
        assert len(puzzle.table) == 4
        assert is_solvable(puzzle.rules, puzzle.table)
        assert min(cards_left(puzzle.rules.deck, puzzle.table + puzzle.codes[1]).values()) >= 0
        assert 5 <= par_of(puzzle) <= 15


def test_the_code_follows_from_the_secret_the_day_and_the_player():
    assert deal_for("secret", DAY) == PUZZLE
    by_secret = Counter(deal_for(str(n), DAY).codes[1] for n in range(60))
    by_day = Counter(deal_for("secret", day).codes[1] for day in days(60))
    by_player = Counter(deal_for("secret", DAY, user).codes[1] for user in range(60))
    assert min(len(by_secret), len(by_day), len(by_player)) > 30


@pytest.mark.parametrize(
    ("code", "ways", "par"),
    [((9, 10, 11), 8 * 10 * 10, 6), ((4, 5, 6), 4 * 5 * 6, 8), ((1, 2, 2), 1, 15)],
)
def test_par_is_the_bits_that_the_code_holds(code, ways, par):
    puzzle = replace(PUZZLE, table=(3, 7, 9, 11), codes=(PUZZLE.codes[0], code))
    assert par_of(puzzle) == round(log2(comb(62, 3) / ways)) == par


def test_the_solver_sees_no_code_and_no_hand_narrows_the_notepad():
    view = view_of(Game(PUZZLE), 0)
    assert view.codes == (None, None)
    assert candidates(view, 1) == dealable(cards_left(PUZZLE.rules.deck, PUZZLE.table))
    assert candidates(view, 1) & BIT[PUZZLE.codes[1]]


@pytest.mark.parametrize(
    ("par", "questions", "points"),
    [(7, 0, 15), (7, 7, 8), (6, 7, 7), (12, 7, 13), (12, 2, 15), (7, 14, 1), (7, 20, 1)],
)
def test_a_right_guess_scores_8_at_par_and_from_1_to_15(par, questions, points):
    asked = replay(PUZZLE, [QUESTION] * questions)
    assert (asked.turn, asked.turn_number, daily_rules.points(asked, par)) == (0, questions, 0)
    assert daily_rules.points(apply(asked, Guess(0, 1, PUZZLE.codes[1])), par) == points


def test_there_are_twenty_questions_and_one_guess():
    asked = replay(PUZZLE, [QUESTION] * 20)
    with pytest.raises(Refusal, match=Reason.NO_QUESTIONS_LEFT):
        apply(asked, QUESTION)
    missed = apply(asked, Guess(0, 1, (1, 1, 1)))
    assert (missed.status, daily_rules.points(missed, 7)) == (Status.FINISHED, 0)


def test_a_streak_is_the_run_of_solved_days_in_whichever_order_they_were_finished():
    week = days(6)
    for ways in product(("skipped", "on the day", "late", "after the next"), repeat=len(week)):
        delays = {"on the day": 0.1, "late": 1.0, "after the next": 1.2}
        solved = {week[n]: n + delays[way] for n, way in enumerate(ways) if way != "skipped"}
        streak = daily_rules.Streak()
        for day in sorted(solved, key=solved.get):
            streak = streak.after_solving(day, NO_OUTAGE)
        run = 0
        while solved and max(solved) - timedelta(days=run) in solved:
            run += 1
        assert streak.length == run, ways


def test_a_streak_lapses_once_a_whole_day_has_been_missed():
    streak = daily_rules.Streak(DAY, 4)
    assert [streak.on(day, NO_OUTAGE) for day in days(3)] == [4, 4, 0]


@pytest.mark.parametrize(
    ("began", "ended", "length"),
    [
        ("05T10:00", "08T10:00", 4),
        ("06T23:50", "08T00:10", 4),
        ("07T00:10", "08T10:00", 1),
        ("06T10:00", "07T00:30", 1),
    ],
)
def test_an_outage_excuses_the_days_that_it_took_and_no_others(began, ended, length):
    outages = Outages(((moment(f"2026-01-{began}+03:30"), moment(f"2026-01-{ended}+03:30")),))
    streak, thursday = daily_rules.Streak(DAY, 3), days(4)[-1]
    assert streak.on(thursday, outages) == length - 1
    assert streak.after_solving(thursday, outages).length == length


def test_an_outage_does_not_excuse_a_wrong_guess():
    monday, tuesday, wednesday = days(3)
    outages = Outages(((start_of(tuesday), start_of(tuesday) + 7200),))
    streak = daily_rules.Streak(monday, 3)
    assert streak.after_solving(wednesday, outages).length == 4
    assert streak.after_failing(tuesday).after_solving(wednesday, outages).length == 1
