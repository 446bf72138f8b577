"""A player's try at the daily code: its cards, its result, and what they may share of it."""

from dataclasses import replace
from datetime import date

from tgbot.rules import daily
from tgbot.rules.daily import HOLDER, IGNORED_DAYS, Result
from tgbot.rules.game import PUZZLE_QUESTIONS
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.view import View
from tgbot.screens import notepad
from tgbot.screens.language import Language
from tgbot.screens.payloads import Switch
from tgbot.screens.pictures.picture import Picture, PictureKind, Row
from tgbot.screens.scene import Scene
from tgbot.screens.screen import (
    Button,
    Screen,
    Style,
    button,
    lines,
    link,
    menu_row,
    popup,
    screen,
    share,
)
from tgbot.screens.sentences import (
    answer_word,
    deadline_line,
    last_move,
    question_sentence,
    table_line,
)
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import day_name

_SQUARES = "🟩" * 6 + "🟨" * 3 + "🟧" * 3 + "🟥" * (PUZZLE_QUESTIONS - 12)


def introduction(t: Language, scene: Scene) -> Screen:
    return screen(
        t,
        scene.heading.title(t),
        t("daily.rules", questions=PUZZLE_QUESTIONS),
        keyboard=[[button(t("button.notepad"), scene.tap(Action.OPEN))]],
        picture=Picture(
            PictureKind.TABLE, t.code, t("picture.table"), (Row("", scene.view.table),)
        ),
    )


def card(t: Language, scene: Scene) -> Screen:
    asked = daily.questions_in(scene.view)
    ask = [button(t("button.ask"), scene.tap(Action.ASK))] if asked < PUZZLE_QUESTIONS else []
    is_last_day = daily.day_of(scene.now) != scene.heading.day
    return screen(
        t,
        lines(scene.heading.title(t), table_line(t, scene)),
        notepad.page(t, scene, HOLDER),
        _last_answer(t, scene.view),
        lines(
            t("daily.questions_left", count=PUZZLE_QUESTIONS - asked)
            if ask
            else t("refusal.no_questions_left", limit=PUZZLE_QUESTIONS),
            deadline_line(t, scene) if is_last_day else None,
        ),
        keyboard=[
            [*ask, button(t("button.guess"), scene.tap(Action.GUESS))],
            [
                button(t("button.board"), scene.tap(Action.BOARD)),
                button(t("button.resign"), scene.tap(Action.RESIGN)),
            ],
        ],
        live=scene.heading.id,
    )


def after_move(t: Language, scene: Scene) -> Screen:
    """What the confirm card turns into. The code is shown here, so a result can be forwarded."""
    view = scene.view
    if view.is_running:
        return replace(card(t, scene), retires=scene.heading.id, must_be_seen=True)
    code = view.codes[HOLDER]
    assert code is not None
    return screen(
        t,
        lines(
            scene.heading.title(t),
            t("turn.right") if daily.is_solved(view) else last_move(t, scene),
        ),
        t("daily.reveal", code=t.cards(code)),
        retires=scene.heading.id,
    )


def result(t: Language, scene: Scene, measured: Result, *, is_nudged: bool) -> Screen:
    view, is_of_today = scene.view, daily.day_of(scene.now) == scene.heading.day
    standing = t("daily.solvers", count=measured.solvers) if measured.solvers else None
    if daily.is_solved(view):
        standing = (
            t("daily.first")
            if measured.solvers == 1
            else t("daily.place", place=measured.ahead + 1, solvers=measured.solvers)
        )
    return screen(
        t,
        lines(scene.heading.title(t), symbols(view), _score(t, scene)),
        lines(
            t("daily.par", count=scene.par, points=daily.POINTS_AT_PAR),
            t("daily.streak", count=measured.streak),
            standing,
        ),
        t("daily.next") if is_of_today else None,
        keyboard=[
            [] if is_nudged else [_nudge_button(t, on=True, game_id=scene.heading.id)],
            [
                share(
                    t("button.share_result"), link_to(scene.heading.bot_username), _boast(t, scene)
                )
            ],
            [
                button(t("button.review"), scene.tap(Action.REVIEW)),
                *menu_row(t, Action.PLAY if is_of_today else Action.DAILY),
            ],
        ],
        retires=scene.heading.id,
    )


def symbols(view: View) -> str:
    """A square for each question, coloured by its number alone, so the row says nothing more."""
    has_guessed = any(isinstance(move, Guess) for move, _ in view.history)
    ending = "🔓" if daily.is_solved(view) else "💥" if has_guessed else "🏳️"
    return _SQUARES[: daily.questions_in(view)] + ending


def shared(t: Language, scene: Scene) -> Screen:
    """For any chat."""
    text = lines(scene.heading.title(t), symbols(scene.view), _score(t, scene))
    return screen(t, text, t("daily.dare"), keyboard=[[_way_in(t, scene.heading.bot_username)]])


def invitation(t: Language, bot_username: str) -> Screen:
    """For any chat, from someone who has no result yet."""
    return screen(t, t("daily.pitch"), keyboard=[[_way_in(t, bot_username)]])


def still_open(t: Language, scene: Scene) -> Screen:
    """Yesterday's try, as today's begins."""
    back = button(scene.heading.label(t), scene.tap(Action.OPEN))
    return screen(t, t("daily.still_open"), keyboard=[[back]])


def nudge(t: Language, today: date, streak: int, *, is_last: bool) -> Screen:
    return screen(
        t,
        lines(
            t("nudge.text", date=day_name(t, today)),
            t("nudge.streak", count=streak) if streak else None,
        ),
        t("nudge.last") if is_last else None,
        keyboard=[
            [button(t("button.try_daily"), Tap(Action.DAILY), Style.PRIMARY)],
            [_nudge_button(t, on=False)],
        ],
    )


def nudge_setting(t: Language, *, on: bool) -> Screen:
    return screen(
        t,
        t("nudge.on", days=IGNORED_DAYS) if on else t("nudge.off"),
        keyboard=[menu_row(t, Action.GAMES, Action.SETTINGS)],
    )


def _nudge_button(t: Language, *, on: bool, game_id: str = "") -> Button:
    label = t("button.nudge_on") if on else t("button.nudge_off")
    return button(label, Tap(Action.NUDGE, game_id).carrying(Switch(on)))


def link_to(bot_username: str) -> str:
    return Tap(Action.DAILY).link(bot_username)


def _way_in(t: Language, bot_username: str) -> Button:
    return link(t("button.try_daily"), link_to(bot_username))


def _score(t: Language, scene: Scene) -> str:
    view = scene.view
    if not daily.is_solved(view):
        return t("daily.no_points")
    return t("daily.points", points=daily.points(view, scene.par), count=daily.questions_in(view))


def _boast(t: Language, scene: Scene) -> str:
    view = scene.view
    return popup(t, scene.heading.label(t), symbols(view), _score(t, scene), t("daily.dare"))


def _last_answer(t: Language, view: View) -> str | None:
    for move, answer in view.history[-1:]:
        if isinstance(move, Ask):
            question = question_sentence(t, move.question, view.table)
            return t("daily.answer", question=question, answer=answer_word(t, answer))
    return None
