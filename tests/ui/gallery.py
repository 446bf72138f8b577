"""The screens of the daily code, tournaments and finding an opponent, at their fullest."""

from collections import Counter
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import product
from random import Random

from tests.kit.games import running_game
from tests.kit.scenes import scene_of
from tgbot.deduction import review as deduction_review
from tgbot.features.challenges import screens as challenges_screens
from tgbot.features.challenges.rules import Offer
from tgbot.features.daily.buttons import DailyAction
from tgbot.features.daily.documents import DailyMatch
from tgbot.features.daily.rules import Result, Score, deal_for
from tgbot.features.daily.screens import cards, leaderboard
from tgbot.features.daily.screens.cards import DailyScreens
from tgbot.features.daily.screens.reminders import mornings_line, nudge, nudge_setting
from tgbot.features.home import screens as home_screens
from tgbot.features.matchmaking import screens as matchmaking_screens
from tgbot.features.matchmaking.documents import StrangersMatch
from tgbot.features.matchmaking.rules import Pace
from tgbot.features.matchmaking.screens import global_ratings
from tgbot.features.owner import screens as owner
from tgbot.features.owner.rules import Count, Usage, name_of
from tgbot.features.riddles.rules.dealing import deal_riddle
from tgbot.features.riddles.rules.progress import Progress, Solver
from tgbot.features.riddles.rules.riddle import Difficulty
from tgbot.features.riddles.screens import cards as riddle_cards
from tgbot.features.settings import screens as settings_screens
from tgbot.features.solo.screens import computers
from tgbot.features.statistics.rules import HeadToHead, Stats
from tgbot.features.statistics.screens import stats
from tgbot.features.tournaments.documents import TournamentMatch
from tgbot.features.tournaments.rules.tournament import Ending, Pairing, Tournament
from tgbot.features.tournaments.screens import rounds, sign_up, standings
from tgbot.features.tournaments.screens.rounds import dropped, in_another_topic, round_begun
from tgbot.features.tournaments.screens.scene import DuelScreens, TournamentScene
from tgbot.features.tournaments.screens.sign_up import stopping, withdrawal
from tgbot.games.documents.match import Match
from tgbot.games.screens import guess, history, news, review, turn
from tgbot.games.screens.resignation import resignation
from tgbot.rules.clock import QuietHours
from tgbot.rules.drafts import GuessDraft
from tgbot.rules.game import apply, replay
from tgbot.rules.group_news import GroupNews
from tgbot.rules.moves import Ask, Guess, Resign
from tgbot.rules.options import Options
from tgbot.rules.player import CODE_HOLDER, FORGOTTEN, Player
from tgbot.rules.question import Question, Reference, Relation, Subject
from tgbot.rules.rating import Standing
from tgbot.rules.top import Top
from tgbot.ui.language import on_one_line
from tgbot.ui.screen import switch

BOT = "BreakTheCodeBot"
DAY = date(2026, 1, 5)


def daily_screens(t, name):
    puzzle = deal_for("secret", DAY, (3, 7, 9, 11), 1)
    question = Ask(0, 1, Question(Subject.SPREAD, Relation.LESS, Reference((3,), (0,))))

    def scene(game, day=DAY):
        own = DailyScreens(day, 7)
        plain = scene_of(game, 0, name, DailyMatch, own, players=(Player(1, name), CODE_HOLDER))
        return replace(plain, heading=replace(plain.heading, group_title=""))

    for count, day in ((0, DAY), (20, date(2026, 1, 4))):
        game = replay(puzzle, [question] * count)
        running = scene(game, day)
        yield from (turn.hand(t, running), turn.turn_card(t, running), turn.moved(t, running, None))
        yield guess.guess_screen(t, running, GuessDraft(1, (1, 2, 3)))
        yield resignation(t, running, 0, is_free=False)
        yield cards.still_open(t, running)
        for last in (Guess(0, 1, puzzle.codes[1]), Guess(0, 1, (1, 1, 1)), Resign(0)):
            over = scene(ended := apply(game, last), day)
            yield from (
                turn.moved(t, over, None),
                cards.shared(t, over),
                history.history_page(t, over),
            )
            yield review.chart(t, over, deduction_review.review(ended, 0))
            for solvers in (1, 123456):
                yield cards.result(t, over, Result(365, solvers, 0), is_nudged=False)
    rows = [Score(name, n % 15, 30) for n in range(200)]
    yield from (cards.invitation(t, BOT), leaderboard.card(t, DAY, Top([], 0), Top([], 0)))
    tops = (Top(rows[:most], len(rows)) for most in (leaderboard.DAY_ROWS, leaderboard.MONTH_ROWS))
    yield leaderboard.card(t, DAY, *tops, is_last_morning=True)
    yield nudge(t, DAY, 12, is_last=True)
    yield from (nudge_setting(t, on=on) for on in (True, False))
    yield settings_screens.settings_menu(
        t,
        Options(),
        QuietHours(),
        GroupNews.BOARD,
        [mornings_line(t, on=True)],
        [switch(t, DailyAction.SET_MORNINGS, is_on=True)],
    )
    yield home_screens.private_welcome(
        t, BOT, offer_lesson=False, waiting=running, offer_daily=False
    )


def tournament_screens(t, name):
    def scene(state):
        return TournamentScene("abcdefghij", state, name)

    for count in (0, 63):
        entrants = tuple(Player(10**12 + n, name) for n in range(count))
        state = Tournament(10**12, Options(), entrants)
        yield from (sign_up.sign_up_card(t, scene(state), options_shown=s) for s in (True, False))
    short = replace(state, options=Options(turn_seconds=120))
    for show in (sign_up.sign_up_card, sign_up.options_changed, sign_up.are_you_there):
        yield show(t, scene(short))
    for ending in (Ending.STOPPED, Ending.NEVER_BEGUN):
        yield standings.podium(t, scene(replace(state, ending=ending)))
    yield from (sign_up.before_the_start(t, scene(state), is_entered=e) for e in (True, False))
    yield sign_up.start_me_first(t, "abcdefghij", entrants[0])
    yield withdrawal(t, "abcdefghij", Player(2**52, name))
    yield from (stopping(t, "abcdefghij", 1, has_begun=b) for b in (True, False))

    games = [Pairing((n, n + 31), "abcdefghij") for n in range(31)]
    bye = Pairing((62,), halves=(2,))
    state = replace(state, entrants=(FORGOTTEN, *entrants[1:]), gone=(0,), rounds=((*games, bye),))
    yield from (
        f(t, scene(state))
        for f in (
            round_begun,
            partial(rounds.bye, scores=True),
            partial(rounds.bye, scores=False),
            sign_up.begun_without,
            dropped,
            in_another_topic,
        )
    )
    yield from (standings.table(t, scene(state), page, 5) for page in (0, 1, 9))
    for halves, ending in product(((2, 0), (1, 1), (0, 0)), (Ending.STOPPED, Ending.PLAYED_OUT)):
        over = replace(
            state, rounds=(tuple(replace(g, halves=halves) for g in games),), ending=ending
        )
        over = replace(over, ended_by=entrants[1] if ending is Ending.STOPPED else None)
        yield standings.table(t, scene(over))
        yield from (standings.podium(t, scene(over), reader) for reader in (None, 7))


def riddle_screens(t, name):
    riddle = deal_riddle(Difficulty.HARD, Random(1))
    table = riddle_cards.monthly_table(t, [Solver(name, 12)] * 5)
    yield riddle_cards.difficulties(t)
    for is_a_groups in (True, False):
        scene = riddle_cards.RiddleScene("abcdefghij", riddle, BOT, is_a_groups)
        for show in (riddle_cards.put_away, riddle_cards.revealing, riddle_cards.solution):
            yield show(t, scene)
        yield riddle_cards.card(t, scene, 200)
        yield from (riddle_cards.answering(t, scene, GuessDraft(cards=c)) for c in ((), (1, 2, 3)))
        for answer in (None, (1, 1, 1), riddle.code):
            yield riddle_cards.verdict(t, scene, answer, Progress())
        yield from (riddle_cards.result(t, scene, w, 200, table) for w in (None, Player(1, name)))


def owner_screens(t, name):
    modes = [each.mode for each in Match.__subclasses__()]
    day = Counter({name_of(count, mode): 12_345 for count in Count for mode in ("", *modes)})
    for usage, age, reason in (
        (Usage([day] * 30), 86_400, on_one_line(name)[:60]),
        (Usage([Counter()] * 30), None, None),
    ):
        yield owner.chart(t, usage, date(2026, 1, 5))
        yield owner.card(
            t, usage, owner.Condition(3, 40, age, 200, 12, 90, "0.2.0", bool(age), reason)
        )
    yield from (owner.ids(t, *ids) for ids in ((7, 7), (7, -1001), (0, -1001)))
    yield owner.reporting(t, "abcdefghij", Player(2**52, name), 7, has_owner=True)
    yield owner.report(t, Player(2**52, name), Player(7, name))
    yield owner.banning(t, 2**52, 7)
    for either in (True, False):
        yield owner.ban_changed(t, -1001, is_banned=either, is_known=not either)
        yield owner.you_are_banned(t, is_group=either)


def opponent_screens(t, name):
    game = running_game(1, players=2)
    won = apply(game, Guess(game.turn, 1 - game.turn, game.deal.codes[1 - game.turn]))
    yield from (matchmaking_screens.choice(t), matchmaking_screens.found(t), computers(t))
    yield from (matchmaking_screens.waiting(t, pace) for pace in Pace)
    yield from (matchmaking_screens.given_up(t, has_lapsed=lapsed) for lapsed in (True, False))
    yield challenges_screens.challenge(t, name, Offer.signed(2**52, "key", DAY, Random(1)), 21600)
    yield challenges_screens.way_back(t)
    yield challenges_screens.score(t, scene_of(game, None, name))
    yield challenges_screens.score(t, scene_of(won, None, name, duels_won=(12, 1)))
    for mode, screens in (
        (StrangersMatch, matchmaking_screens.DuelScreens((1137, 990))),
        (TournamentMatch, DuelScreens("abcdefghij", 3)),
    ):
        yield news.result(t, scene_of(won, 0, name, mode, screens))
    own = Standing(name, 30, 5, 12, 4)
    yield from (
        global_ratings(t, [own] * 200, own, 4, shown=True),
        global_ratings(t, [], None, 5, shown=False),
    )
    yield stats(
        t, name, Stats(9, 3, 1, 2, 20), [HeadToHead(name, 12, 3)] * 5, [t("stats.daily", count=40)]
    )
    yield home_screens.help_page(t, ["games", "hand"], private=True, bot_username=BOT)
