"""Every screen, in both languages, with awkward names."""

import inspect
import re
import sys
import unicodedata
from dataclasses import replace
from functools import cache
from itertools import islice, product
from random import Random

import pytest

from tests.kit.declared import COMMANDS, REASONS
from tests.kit.fingers import commits, places
from tests.kit.games import running_game, twins
from tests.kit.scenes import as_lesson, scene_of
from tests.ui.gallery import (
    daily_screens,
    opponent_screens,
    owner_screens,
    riddle_screens,
    tournament_screens,
)
from tgbot.cli.doctor import samples
from tgbot.deduction.hint import hint
from tgbot.deduction.review import review
from tgbot.features.forgetting.screens import forgetting
from tgbot.features.home import screens as home_screens
from tgbot.features.home.screens import my_games
from tgbot.features.lesson import rules as lesson_rules
from tgbot.features.lobbies import screens as lobbies_screens
from tgbot.features.lobbies.rules import Closing
from tgbot.features.lobbies.screens import closing, ways_out
from tgbot.features.nextgame import screens as nextgame_screens
from tgbot.features.pauses.screens import for_the_group
from tgbot.features.ratings import screens as ratings_screens
from tgbot.features.ratings.rules import Predictor
from tgbot.features.ratings.screens import confirmation, prediction_offer, right_predictions
from tgbot.features.settings import screens as settings_screens
from tgbot.features.settings.screens import language_changed, language_choice
from tgbot.features.statistics.rules import Stats
from tgbot.features.statistics.screens import stats
from tgbot.games.documents.match import GroupMatch
from tgbot.games.screens import (
    ask,
    extra_time,
    game_choice,
    group_move,
    guess,
    history,
    live_board,
    news,
    plans,
    spectator,
    turn,
    typed,
    votes,
)
from tgbot.games.screens import review as review_screens
from tgbot.games.screens.notepad_page import notepad_page
from tgbot.games.screens.resignation import resignation
from tgbot.games.screens.wizard import step_tap
from tgbot.parser.meanings import Trouble
from tgbot.playground.content import MAX_CAPTION, MAX_TEXT, check_keyboard, read_text, utf16_length
from tgbot.rules.clock import QuietHours
from tgbot.rules.deal import deal
from tgbot.rules.drafts import GuessDraft, QuestionDraft, StandsFor
from tgbot.rules.game import Status, apply, cancel, replay
from tgbot.rules.group_news import GroupNews
from tgbot.rules.house_rules import Answers, HouseRules
from tgbot.rules.lobby import Guest, Lobby
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.options import Options
from tgbot.rules.plans import BRANCHES, Drop, Plan
from tgbot.rules.player import FORGOTTEN, Level, Player
from tgbot.rules.question import Question, Reference, Relation, Subject, table_references
from tgbot.rules.rating import Standing, Unrated
from tgbot.rules.refusal import Refusal
from tgbot.rules.view import view_of
from tgbot.rules.votes import VoteEnd
from tgbot.runtime.outbox.merging import MOST_MOVES, merge
from tgbot.store.queues.messages import Post
from tgbot.ui.language import language
from tgbot.ui.notices import not_understood, notice, outdated, refusal_text, to_private
from tgbot.ui.pictures.drawing import draw
from tgbot.ui.pictures.lettering import drawable, shaped
from tgbot.ui.screen import MAX_PANEL, Screen, length_of
from tgbot.ui.taps import Action
from tgbot.util.languages import LANGUAGES
from tgbot.util.zones import REGIONS

reviewed = cache(review)

NAMES = {
    "long": "عبدالرحمان" * 13,
    "latin": "Agent 007",
    "emoji": "🧑‍🚀🔥" * 20,
    "markup": '<a href="x">&amp;</b>{0} *_',
    "controls": "\u202e\u2069\u200f\n\t",
}
NOT_OUR_TEXT = re.compile("\u2068.*?\u2069|https://\\S+|/[a-z]+")


def screens_of_running_game(t, scene):
    yield from (news.dealt(t, scene), news.move_made(t, scene), news.group_lost(t, scene))
    yield from (
        history.history_page(t, scene),
        history.history_page(t, scene, 0),
        news.unreachable(t, scene, 0),
    )
    yield resignation(t, scene, 0, is_free=True)
    yield from (votes.card(t, scene, ids) for ids in ([], [player.id for player in scene.players]))
    yield from (notepad_page(t, scene, target) for target in scene.view.opponents)
    yield votes.superseded(t, scene)
    yield from (votes.ended(t, scene, why) for why in VoteEnd)
    yield game_choice.which_game(t, [scene] * 20, Action.ASK, "3.highest.greater.998.n", 1)
    if scene.view.seat is None:
        yield from screens_for_everyone(t, scene)
    else:
        yield from (turn.hand(t, scene), turn.turn_card(t, scene))
        if scene.view.history:
            yield turn.moved(t, scene, scene)
        yield from (news.setback(t, scene), turn.after_dismissal(t, scene))
        yield my_games(t, [scene] * 20)
        yield my_games(t, [scene], [scene.heading] * 19)
    if scene.offers_plans:
        yield from screens_of_plans(t, scene)
    if scene.view.is_my_turn:
        yield from (turn.turn_card(t, replace(scene, dropped=why)) for why in Drop)
        target = scene.view.opponents[0]
        yield from (
            turn.turn_card(t, as_lesson(scene), reminder=True),
            ask.hint_screen(t, scene, hint(scene.view)),
        )
        for parts in ((), (target,), (target, Subject.SPREAD), (target, Subject.MIDDLE)):
            yield ask.ask_screen(t, scene, QuestionDraft(*parts))
        for relation, value in product(Relation, (None, 7, 99)):
            draft = QuestionDraft(target, Subject.PAIR, relation, value, plain=True)
            yield ask.ask_screen(t, scene, draft)
        for draft in (
            GuessDraft(),
            GuessDraft(target),
            GuessDraft(target, (11,)),
            GuessDraft(target, (1, 1, 1)),
        ):
            yield guess.guess_screen(t, scene, draft)
        yield from typed_moves(t, scene, target)


def screens_of_plans(t, scene):
    seat, target = scene.view.seat, scene.view.opponents[0]
    question = Ask(seat, target, Question(Subject.SPREAD, Relation.LESS, Reference((3,))))
    whole = Plan(question, branches=dict.fromkeys(BRANCHES, Plan(question)))
    for plan in (None, Plan(question), whole, Plan(Guess(seat, target, (1, 2, 11)))):
        yield plans.plan_page(t, planning := replace(scene, plan=plan))
        yield turn.turn_card(t, replace(planning, is_paused=True))
    yield plans.dropping(t, scene, whole)
    yield guess.guess_screen(t, scene, GuessDraft(target, (1, 1, 1)))
    yield ask.ask_screen(
        t, scene, QuestionDraft(target, Subject.PAIR, Relation.LESS, scene.view.table[0])
    )
    yield from (extra_time.offer(t, scene, unasked=flag) for flag in (True, False))
    yield plans.not_your_turn(t, scene, seat, QuestionDraft())


def typed_moves(t, scene, target):
    parts = (target, Subject.HIGHEST, Relation.GREATER, scene.view.table[0], True)
    drafts = [*(QuestionDraft(*parts, kind) for kind in StandsFor), GuessDraft(target, (1, 2, 11))]
    other = replace(scene, heading=replace(scene.heading, id="jihgfedcba"))
    yield from (ask.ask_screen(t, scene, draft) for draft in drafts[:2])
    yield group_move.card(t, scene, drafts[1])
    yield typed.did_you_mean(t, [(scene, drafts[1])], step_tap)
    yield typed.did_you_mean(t, [*product((scene, other), drafts)] * 10, group_move.aim_tap)


def screens_for_everyone(t, scene):
    yield from (live_board.board(t, scene), live_board.without_moves(t, scene))
    yield from (live_board.call(t, scene), outdated(t))
    for predicted in (None, 0):
        note, rows = prediction_offer(t, replace(scene, traits=GroupMatch.mode_traits), predicted)
        yield spectator.public_notepad(t, scene, [note], rows)
    yield confirmation(t, scene, 0)
    for target in (None, 0):
        question = QuestionDraft(target, Subject.SPREAD, Relation.LESS, scene.view.table[0])
        yield from (
            group_move.card(t, scene, d) for d in (question, GuessDraft(target, (1, 2, 11)))
        )
    yield group_move.unfinished(t, scene, QuestionDraft(), t("group_move.how"))


@cache
def longest_game(answers=Answers.LATE):
    """Four players, and 199 questions of the wordiest kind, with every value of three cards."""
    cards = deal(HouseRules(answers=answers), 4, Random(1))
    sums = [r for r in table_references(cards.table).values() if len(r.cited) == 3]
    wordy = [
        Question(Subject.SPREAD, way, r) for r in sums for way in (Relation.GREATER, Relation.LESS)
    ]
    return replay(cards, [Ask(n % 4, (n + 1) % 4, wordy[n // 4 % len(wordy)]) for n in range(199)])


def lesson_pages(t, name):
    for made in (0, 2, 4):
        game = replay(lesson_rules.DEAL, lesson_rules.SCRIPT[:made])
        scene = as_lesson(scene_of(game, 0, name))
        yield from (turn.hand(t, scene), ask.ask_screen(t, scene, QuestionDraft(1)))
        yield from (turn.turn_card(t, scene, seen_before=seen) for seen in (False, True))


def every_screen(t, name):
    yield from lesson_pages(t, name)
    yield from daily_screens(t, name)
    yield from tournament_screens(t, name)
    yield from opponent_screens(t, name)
    yield from riddle_screens(t, name)
    yield from owner_screens(t, name)
    for game in (*map(longest_game, (Answers.LATE, Answers.PUBLIC)), *map(running_game, range(6))):
        for seat in (None, game.turn, game.turn - 1 if game.turn else 1):
            hinted = tuple(range(len(game.history)))
            yield from screens_of_running_game(t, scene_of(game, seat, name, hinted=hinted))
        target = view_of(game, game.turn).opponents[0]
        won = apply(game, Guess(game.turn, target, game.deal.codes[target]))
        for ended in (
            won,
            cancel(game),
            replace(game, status=Status.DRAWN),
            replace(game, status=Status.ABANDONED),
        ):
            yield from (
                news.result(t, scene_of(ended, None, name, unrated=Unrated.TOO_SHORT)),
                history.history_page(t, scene_of(ended, 0, name)),
                votes.overtaken(t, scene_of(ended, 0, name, cancelled_by=(Player(1, name),))),
            )
        scene, findings = scene_of(won, 0, name), reviewed(won, 0)
        yield from (
            review_screens.chart(t, scene, findings),
            review_screens.verdict(t, scene, findings),
        )
        yield news.result(t, scene_of(won, None, name), [right_predictions(t, [name] * 200)])
        yield news.result(t, replace(as_lesson(scene), players=(FORGOTTEN, *scene.players[1:])))

    heading, player = scene.heading, Player(1, name)
    waiting = Lobby(1, Options(turn_seconds=5), (player,), (Player(2, name),)).with_computer(
        Level.EXPERT
    )
    for by_invitation, state in product((True, False), (waiting, Lobby(1, Options()))):
        for news_of_it in (
            lobbies_screens.arrival(t, state, player),
            lobbies_screens.departure(t, state, player),
        ):
            yield lobbies_screens.lobby_card(
                t, heading, state, by_invitation=by_invitation, news=news_of_it
            )
        yield lobbies_screens.lobby_card(
            t, heading, state, by_invitation=by_invitation, options_shown=True
        )
    yield from (
        lobbies_screens.closed_card(t, heading, waiting, why, player, in_group=False)
        for why in Closing
    )
    keeping = Lobby(1, Options(), guests=(Guest(2, name), Guest(username="ali_007")))
    yield lobbies_screens.lobby_card(t, heading, keeping, by_invitation=False)
    yield from (
        lobbies_screens.begun_without(t, heading),
        lobbies_screens.rematch_offer(t, heading, waiting),
    )
    yield closing(t, heading, waiting, 9)
    yield game_choice.which_to_cancel(t, [heading] * 18, 1, ways_out(t, [heading], [heading]))
    yield settings_screens.own_settings_menu(t, QuietHours(zone="Europe/Paris"))
    yield from (
        lobbies_screens.start_me_first(t, heading, player),
        lobbies_screens.seated(t, heading),
    )
    yield from (stats(t, name, Stats()), stats(t, name, Stats(1234, 7, 2, 3, 50)))
    yield from (
        ratings_screens.top(t, [Standing(name, 30, 5, 12, 4)] * 40, 140510),
        ratings_screens.top(t, [], None),
    )
    yield ratings_screens.top(
        t, [Standing(name, 30, 5, 12, 4)] * 40, None, [Predictor(name, 3, 12)] * 40
    )
    yield settings_screens.settings_menu(
        t, Options(), QuietHours(22, 7, "Etc/GMT+3"), GroupNews.BOARD
    )
    yield settings_screens.presets_menu(t, Options())
    yield from (settings_screens.zone_choice(t, heading.id, region) for region in REGIONS)
    yield from (
        for_the_group(t, by, until, QuietHours()) for by, until in ((player, 10**9), (None, 0))
    )
    yield nextgame_screens.table_is_open(t, heading)
    yield nextgame_screens.start_me_first(t, heading.link(Action.OPEN))
    yield from (settings_screens.times_saved(t, QuietHours()), language_changed(t, private=True))
    yield from (
        settings_screens.quiet_start(t),
        settings_screens.quiet_end(t, 23),
        settings_screens.zone_choice(t),
    )
    yield from (
        home_screens.group_welcome(t),
        home_screens.guest_welcome(t),
        home_screens.rules(t),
        language_choice(t),
        my_games(t, []),
    )
    explained = [command.name for command in COMMANDS if command.help]
    for flag in (True, False):
        yield from (
            home_screens.help_page(t, explained, private=flag),
            home_screens.privacy(t, private=flag),
        )
        yield home_screens.private_welcome(t, "BreakTheCodeBot", offer_lesson=flag)
    yield from (news.told_late(t, scene), news.move_made(t, scene, after_gap=True))
    yield news.closed_unfinished(t, scene)
    yield from (news.computer_stuck(t, scene), samples.text(t), samples.card(t, "BreakTheCodeBot"))
    yield from (forgetting(t, 1), to_private(t, heading.link(Action.ASK)))
    for trouble, table in product(Trouble, (None, (6, 8, 11, 11))):
        yield not_understood(t, typed.why_not(t, trouble, table))
    yield from (
        notice(t, refusal_text(t, Refusal(reason, 300)), private=True) for reason in REASONS
    )


def direction_of(line):
    """As a client that does not skip isolated names would see it."""
    strong = (unicodedata.bidirectional(char) for char in line)
    return next(
        ("rtl" if kind != "L" else "ltr" for kind in strong if kind in ("L", "R", "AL")), "ltr"
    )


@pytest.mark.parametrize(("code", "name"), list(product(LANGUAGES, NAMES)))
def test_every_screen_fits_telegram_and_reads_in_its_language(code, name):
    t, pictures = language(code), {}
    for shown in every_screen(t, NAMES[name]):
        text, _ = read_text(shown.text, "HTML", MAX_CAPTION if shown.picture else MAX_TEXT)
        check_keyboard({"inline_keyboard": shown.keyboard})
        is_never_in_a_panel = re.search("🌍|🗓|🗂|🩺", text)
        assert length_of(shown.text) <= MAX_PANEL or is_never_in_a_panel, text
        for line in filter(None, text.split("\n")):
            assert direction_of(line) == ("rtl" if code == "fa" else "ltr"), line
            assert line.count("\u2068") == line.count("\u2069"), line
        labels = " ".join(button["text"] for row in shown.keyboard for button in row)
        assert not re.search(r"\d ?[-+−=] ?\d", labels), "a sum on a button can be misread"
        ours = NOT_OUR_TEXT.sub("", f"{text} {labels}")
        assert not re.search("[0-9]" if code == "fa" else "[۰-۹]", ours), ours
        if shown.picture:
            pictures[shown.picture.kind, len(shown.picture.rows)] = shown.picture
    assert all(draw(picture).startswith(b"\xff\xd8") for picture in pictures.values())


@pytest.mark.parametrize("code", LANGUAGES)
def test_what_commits_is_coloured_and_stands_only_at_the_start_of_the_bottom_row(code):
    t, found = language(code), set()
    for shown in every_screen(t, "سارا"):
        for place, button in places({"inline_keyboard": shown.keyboard}):
            if commits(button):
                found.add((button["callback_data"].partition(":")[0], button["style"]))
                start = (0.5, 1) if t.right_to_left else (0, 0.5)
                assert place.row == 0
                assert start[0] <= place.left < place.right <= start[1]
    assert found == {
        *(
            (action, "success")
            for action in ("ask!", "begin", "predict!", "pair", "extend!", "answer!")
        ),
        *(
            (action, "danger")
            for action in ("withdraw!", "stop!", "unplan!", "reveal!", "report!", "ban!")
        ),
        *((action, "danger") for action in ("guess!", "resign!", "cancel!", "close!", "forget!")),
    }


def test_the_gallery_above_leaves_out_no_screen():
    modules = [
        module
        for name, module in sys.modules.items()
        if name.startswith("tgbot.") and ("screens" in name.split(".") or name.endswith("notices"))
    ]
    makers = {
        function.__code__
        for module in modules
        for _, function in inspect.getmembers(module, inspect.isfunction)
        if function.__annotations__.get("return") is Screen
        and function.__module__ == module.__name__
    }
    sys.setprofile(lambda frame, *_: makers.discard(frame.f_code))
    try:
        list(every_screen(language("fa"), "سارا"))
    finally:
        sys.setprofile(None)
    assert makers == set()


def backlog_of(move):
    first, *later = (
        Post(-1, move.text, move.keyboard, game=str(n), brief="…", badge="🦊") for n in range(20)
    )
    return first, later


@pytest.mark.parametrize(("code", "name"), list(product(LANGUAGES, NAMES)))
def test_pop_ups_and_merged_backlogs_fit_too(code, name):
    t, game = language(code), longest_game()
    assert utf16_length(turn.hand_popup(t, scene_of(game, 0, NAMES[name]))) <= 200
    assert max(utf16_length(refusal_text(t, Refusal(reason, 300))) for reason in REASONS) <= 200
    move = news.move_made(t, scene_of(game, None, NAMES[name]))
    merged, moves = merge(*backlog_of(move))
    read_text(merged.text, "HTML", MAX_TEXT)
    check_keyboard({"inline_keyboard": merged.keyboard})
    assert len(moves) == MOST_MOVES or length_of(f"{merged.text}\n\n{move.text}") > MAX_TEXT


def test_an_ordinary_backlog_is_merged_in_full():
    game = running_game(1, players=4, answers=Answers.LATE)
    move = news.move_made(language("fa"), scene_of(game, None, "محمدرضا"))
    assert len(merge(*backlog_of(move))[1]) == MOST_MOVES


def test_a_hidden_code_changes_nothing_that_others_are_shown():
    t, compared = language("fa"), 0
    for seed in range(40):
        game = running_game(seed, most_moves=12)
        hidden = seed % len(game.deal.codes)
        others = [None, *(seat for seat in range(len(game.deal.codes)) if seat != hidden)]
        for twin, seat in product(islice(twins(game, hidden, others), 2), others):
            shown, shown_in_twin = (
                list(screens_of_running_game(t, scene_of(g, seat))) for g in (game, twin)
            )
            assert shown == shown_in_twin
            compared += 1
    assert compared > 150


@pytest.mark.parametrize("players", [3, 4])
def test_an_answer_that_is_not_out_changes_nothing_that_the_others_are_shown(players):
    t, compared = language("fa"), 0
    for seed in range(12):
        game = running_game(seed, players, most_moves=12, answers=Answers.LATE)
        for seat in (None, *range(players)):
            heard = view_of(game, seat).history
            unheard = {m.target for m, result in heard if isinstance(m, Ask) and result is None}
            for hidden in unheard:
                differing = (g for g in twins(game, hidden, [seat]) if g.history != game.history)
                for twin in islice(differing, 1):
                    shown, shown_in_twin = (
                        list(screens_of_running_game(t, scene_of(g, seat))) for g in (game, twin)
                    )
                    assert shown == shown_in_twin
                    compared += 1
    assert compared > 20


def test_persian_rows_start_from_the_right():
    scene = scene_of(running_game(1), running_game(1).turn)
    rows = [
        guess.guess_screen(language(code), scene, GuessDraft(scene.view.opponents[0])).keyboard[0]
        for code in LANGUAGES
    ]
    assert [[button["text"] for button in row] for row in rows] == [list("۴۳۲۱"), list("1234")]


def test_persian_in_pictures_is_joined_and_ordered():
    names = [unicodedata.name(char).removeprefix("ARABIC ") for char in shaped("پی\u200cها ۱۰")]
    assert names == [
        "EXTENDED ARABIC-INDIC DIGIT ONE",
        "EXTENDED ARABIC-INDIC DIGIT ZERO",
        "SPACE",
        "LETTER ALEF FINAL FORM",
        "LETTER HEH INITIAL FORM",
        "LETTER FARSI YEH FINAL FORM",
        "LETTER PEH INITIAL FORM",
    ]
    assert drawable("\u2068سارا 🌸 李\u2069") == "سارا"
