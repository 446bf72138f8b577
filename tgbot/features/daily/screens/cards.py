"""A player's try at the daily code: its cards, its result, and what they may share of it."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from tgbot.deduction.accuracy import judge
from tgbot.features.daily import rules
from tgbot.features.daily.buttons import DailyAction
from tgbot.features.daily.rules import HOLDER, Result
from tgbot.features.daily.screens.reminders import nudge_button
from tgbot.games.screens.scene import ModeScreens, Scene
from tgbot.games.screens.sentences import (
    deadline_line,
    last_move,
    table_line,
)
from tgbot.games.screens.turn import move_buttons, own_answer
from tgbot.rules.clock import day_of
from tgbot.rules.game import PUZZLE_QUESTIONS
from tgbot.rules.moves import Guess
from tgbot.rules.view import View
from tgbot.ui.language import Language
from tgbot.ui.pictures.picture import Picture, PictureKind, Row
from tgbot.ui.screen import Button, Screen, button, lines, link, menu_row, popup, screen, share
from tgbot.ui.squares import squares
from tgbot.ui.tables import place_in_words
from tgbot.ui.taps import Action, Tap
from tgbot.ui.times import day_name


@dataclass(frozen=True)
class DailyScreens(ModeScreens):
    wording = {
        "guess.warning": "daily.only_guess",
        "move.wrong_guess": "daily.wrong_guess",
        "resign.confirm": "daily.give_up",
        "review.chart": "daily.chart",
    }
    announces_result = True

    day: date
    par: int
    """The try's par, or 0 while it is running, since par hints at the code."""

    @classmethod
    def of(cls, scene: Scene) -> Self:
        assert isinstance(scene.screens, cls)
        return scene.screens

    def label(self, t: Language) -> str:
        return t("daily.label", date=day_name(t, self.day))

    def hand(self, t: Language, scene: Scene) -> Screen:
        return introduction(t, scene)

    def turn_card(self, t: Language, scene: Scene, *, seen_before: bool) -> Screen:
        return card(t, scene)

    def after_move(self, t: Language, scene: Scene) -> Screen:
        return after_move(t, scene)

    def outcome(self, t: Language, scene: Scene) -> str:
        return t("daily.solved") if rules.is_solved(scene.view) else t("daily.unsolved")


def introduction(t: Language, scene: Scene) -> Screen:
    return screen(
        t,
        scene.heading.title(t),
        t("daily.rules", questions=PUZZLE_QUESTIONS),
        keyboard=[[button(t("button.to_game"), scene.tap(Action.OPEN))]],
        picture=Picture(
            PictureKind.TABLE, t.code, t("picture.table"), (Row("", scene.view.table),)
        ),
    )


def card(t: Language, scene: Scene) -> Screen:
    left = PUZZLE_QUESTIONS - rules.questions_in(scene.view)
    is_last_day = day_of(scene.now) != DailyScreens.of(scene).day
    return screen(
        t,
        own_answer(t, scene) if scene.view.history else None,
        lines(
            table_line(t, scene),
            t("daily.questions_left", count=left)
            if left
            else t("refusal.no_questions_left", limit=PUZZLE_QUESTIONS),
            deadline_line(t, scene) if is_last_day else None,
            scene.heading.title(t),
        ),
        keyboard=move_buttons(t, scene, may_ask=bool(left)),
        live=scene.heading.id,
    )


def after_move(t: Language, scene: Scene) -> Screen:
    """The card after a move. It reveals the code, so that the result is safe to forward."""
    view = scene.view
    if view.is_running:
        return replace(card(t, scene), retires=scene.heading.id, must_be_seen=True)
    code = view.codes[HOLDER]
    assert code is not None
    return screen(
        t,
        lines(
            scene.heading.title(t),
            t("turn.right") if rules.is_solved(view) else last_move(t, scene),
        ),
        t("daily.reveal", code=t.cards(code)),
        retires=scene.heading.id,
    )


def result(t: Language, scene: Scene, measured: Result, *, is_nudged: bool) -> Screen:
    view, is_of_today = scene.view, day_of(scene.now) == DailyScreens.of(scene).day
    standing = t("daily.solvers", count=measured.solvers) if measured.solvers else None
    if rules.is_solved(view):
        standing = (
            t("daily.first")
            if measured.solvers == 1
            else t(
                "daily.place", place=place_in_words(t, measured.ahead + 1), solvers=measured.solvers
            )
        )
    return screen(
        t,
        lines(scene.heading.title(t), symbols(view), _score(t, scene)),
        lines(
            t("daily.par", count=DailyScreens.of(scene).par, points=rules.POINTS_AT_PAR),
            t("daily.streak", count=measured.streak),
            standing,
        ),
        t("daily.next") if is_of_today else None,
        keyboard=[
            [] if is_nudged else [nudge_button(t, on=True, game_id=scene.heading.id)],
            [
                share(
                    t("button.share_result"), link_to(scene.heading.bot_username), _boast(t, scene)
                )
            ],
            [
                button(t("button.review"), scene.tap(Action.REVIEW)),
                *menu_row(t, "play" if is_of_today else "daily"),
            ],
        ],
        retires=scene.heading.id,
    )


def symbols(view: View) -> str:
    """The shareable row: a square for each question, coloured by its accuracy."""
    has_guessed = any(isinstance(move, Guess) for move, _ in view.history)
    ending = "🔓" if rules.is_solved(view) else "💥" if has_guessed else "🏳️"
    return squares(round(100 * each.accuracy) for each in judge(view, rules.SOLVER)) + ending


def shared(t: Language, scene: Scene) -> Screen:
    """A result, as shared to any chat through inline mode."""
    text = lines(scene.heading.title(t), symbols(scene.view), _score(t, scene))
    return screen(t, text, t("daily.dare"), keyboard=[[_way_in(t, scene.heading.bot_username)]])


def invitation(t: Language, bot_username: str) -> Screen:
    """An invitation to play, shared through inline mode by someone with no result yet."""
    return screen(t, t("daily.pitch"), keyboard=[[_way_in(t, bot_username)]])


def still_open(t: Language, scene: Scene) -> Screen:
    """A reminder, sent as today's try begins, that yesterday's is still unfinished."""
    back = button(scene.heading.label(t), scene.tap(Action.OPEN))
    return screen(t, t("daily.still_open"), keyboard=[[back]])


def link_to(bot_username: str) -> str:
    return Tap(DailyAction.DAILY).link(bot_username)


def _way_in(t: Language, bot_username: str) -> Button:
    return link(t("button.try_daily"), link_to(bot_username))


def _score(t: Language, scene: Scene) -> str:
    view = scene.view
    if not rules.is_solved(view):
        return t("daily.no_points")
    count, points = rules.questions_in(view), rules.points(view, DailyScreens.of(scene).par)
    accuracy = t("ranking.accuracy", accuracy=rules.accuracy(view)) if count else ""
    return t("daily.points", points=points, count=count) + accuracy


def _boast(t: Language, scene: Scene) -> str:
    view = scene.view
    return popup(t, scene.heading.label(t), symbols(view), _score(t, scene), t("daily.dare"))
