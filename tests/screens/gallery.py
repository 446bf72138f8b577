"""The screens of the daily code, tournaments and finding an opponent, at their fullest."""

from dataclasses import replace
from datetime import date
from functools import partial
from itertools import product
from random import Random

from tests.kit.games import running_game
from tests.kit.scenes import scene_of
from tgbot.deduction.review import review
from tgbot.rules.challenge import Offer
from tgbot.rules.clock import QuietHours
from tgbot.rules.daily import Result, Score, deal_for
from tgbot.rules.game import apply, replay
from tgbot.rules.lobby import Options
from tgbot.rules.matchmaking import Pace
from tgbot.rules.modes import Mode
from tgbot.rules.moves import Ask, Guess, Resign
from tgbot.rules.player import FORGOTTEN, SAFE, Player
from tgbot.rules.question import Question, Reference, Relation, Subject
from tgbot.rules.scores import HeadToHead, Standing, Stats
from tgbot.rules.tournament import Ending, Pairing, Tournament
from tgbot.screens import (
    board,
    confirmations,
    daily,
    guess,
    inline,
    matchmaking,
    news,
    pages,
    ranking,
    scores,
    settings,
    standings,
    tournament,
    turn,
)
from tgbot.screens import review as review_screens
from tgbot.screens.drafts import GuessDraft

BOT = "BreakTheCodeBot"
DAY = date(2026, 1, 5)


def daily_screens(t, name):
    puzzle = deal_for("secret", DAY, (3, 7, 9, 11), 1)
    question = Ask(0, 1, Question(Subject.SPREAD, Relation.LESS, Reference((3,), (0,))))

    def scene(game, day=DAY):
        plain = scene_of(game, 0, name, mode=Mode.DAILY, players=(Player(1, name), SAFE))
        return replace(plain, heading=replace(plain.heading, group_title="", day=day))

    for count, day in ((0, DAY), (20, date(2026, 1, 4))):
        game = replay(puzzle, [question] * count)
        running = scene(game, day)
        yield from (turn.hand(t, running), turn.turn_card(t, running), turn.moved(t, running, None))
        yield guess.guess_screen(t, running, GuessDraft(1, (1, 2, 3)))
        yield confirmations.resignation(t, running, 0, is_free=False)
        yield daily.still_open(t, running)
        for last in (Guess(0, 1, puzzle.codes[1]), Guess(0, 1, (1, 1, 1)), Resign(0)):
            over = scene(ended := apply(game, last), day)
            yield from (turn.moved(t, over, None), daily.shared(t, over), board.board(t, over))
            yield review_screens.chart(t, over, review(ended, 0))
            for solvers in (1, 123456):
                yield daily.result(t, over, Result(365, solvers, 0), is_nudged=False)
    rows = [Score(name, n % 15, 30) for n in range(200)]
    yield from (daily.invitation(t, BOT), ranking.card(t, DAY, [], []))
    yield ranking.card(t, DAY, rows, rows, is_last_morning=True)
    yield daily.nudge(t, DAY, 12, is_last=True)
    yield from (daily.nudge_setting(t, on=on) for on in (True, False))
    yield settings.settings_menu(t, Options(), QuietHours(), mornings=True)
    yield pages.private_welcome(t, BOT, offer_lesson=False, waiting=running, offer_daily=False)


def tournament_screens(t, name):
    def scene(state):
        return tournament.TournamentScene("abcdefghij", state, name)

    for count in (0, 63):
        entrants = tuple(Player(10**12 + n, name) for n in range(count))
        state = Tournament(10**12, Options(), entrants)
        yield from (
            tournament.sign_up_card(t, scene(state), options_shown=s) for s in (True, False)
        )
    short = replace(state, options=Options(turn_seconds=120))
    for show in (tournament.sign_up_card, tournament.options_changed, tournament.are_you_there):
        yield show(t, scene(short))
    for ending in (Ending.STOPPED, Ending.NEVER_BEGUN):
        yield standings.podium(t, scene(replace(state, ending=ending)))
    yield from (tournament.before_the_start(t, scene(state), is_entered=e) for e in (True, False))
    yield tournament.start_me_first(t, "abcdefghij", entrants[0])
    yield confirmations.withdrawal(t, "abcdefghij", Player(2**52, name))
    yield from (confirmations.stopping(t, "abcdefghij", 1, has_begun=b) for b in (True, False))

    games = [Pairing((n, n + 31), "abcdefghij") for n in range(31)]
    bye = Pairing((62,), halves=(2,))
    state = replace(state, entrants=(FORGOTTEN, *entrants[1:]), gone=(0,), rounds=((*games, bye),))
    yield from (
        f(t, scene(state))
        for f in (
            tournament.round_begun,
            partial(tournament.bye, scores=True),
            partial(tournament.bye, scores=False),
            tournament.begun_without,
            tournament.dropped,
            tournament.in_another_topic,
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


def opponent_screens(t, name):
    game = running_game(1, players=2)
    won = apply(game, Guess(game.turn, 1 - game.turn, game.deal.codes[1 - game.turn]))
    yield from (matchmaking.choice(t), matchmaking.found(t), pages.computers(t))
    yield from (matchmaking.waiting(t, pace) for pace in Pace)
    yield from (matchmaking.given_up(t, has_lapsed=lapsed) for lapsed in (True, False))
    yield inline.challenge(t, name, Offer.signed(2**52, "key", DAY, Random(1)), 21600)
    yield inline.way_back(t)
    yield inline.score(t, scene_of(game, None, name))
    yield inline.score(t, scene_of(won, None, name, duels_won=(12, 1)))
    for mode in (Mode.MATCHED, Mode.TOURNAMENT):
        yield news.result(
            t, scene_of(won, 0, name, mode=mode, rating=1137, tournament="abcdefghij")
        )
    own = Standing(name, 30, 5, 12, 4)
    yield from (
        scores.ladder(t, [own] * 200, own, 4, shown=True),
        scores.ladder(t, [], None, 5, shown=False),
    )
    yield scores.stats(t, name, Stats(9, 3, 1, 2, 20), [HeadToHead(name, 12, 3)] * 5, 40)
    yield pages.help_page(t, private=True, bot_username=BOT)
