"""A riddle's card, the keypad to answer it, and what comes of an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from tgbot.features.riddles.buttons import DifficultyChoice, RiddleAction
from tgbot.features.riddles.rules.progress import Progress, Solver
from tgbot.features.riddles.rules.riddle import Difficulty, Riddle
from tgbot.features.riddles.screens import clues
from tgbot.games.screens.guess import entered, keypad
from tgbot.rules.cards import Code, to_code
from tgbot.rules.drafts import GuessDraft
from tgbot.rules.player import Player
from tgbot.ui.language import Language
from tgbot.ui.names import mention, shown_name, told_apart
from tgbot.ui.screen import (
    CONFIRM_CARD,
    Button,
    Keyboard,
    Screen,
    Style,
    button,
    last_row,
    lines,
    menu_row,
    screen,
    share,
)
from tgbot.ui.tables import place_mark
from tgbot.ui.taps import Tap


@dataclass(frozen=True, slots=True)
class RiddleScene:
    id: str
    riddle: Riddle
    bot_username: str
    is_a_groups: bool

    def tap(self, action: RiddleAction) -> Tap:
        return Tap(action, self.id)


def card(t: Language, scene: RiddleScene, answers: int = 0) -> Screen:
    """The open riddle. A group's counts its `answers` so far, which were all wrong."""
    answer, reveal = scene.tap(RiddleAction.ANSWER), scene.tap(RiddleAction.REVEAL)
    if scene.is_a_groups:
        how = lines(t("riddle.race"), t("riddle.wrong_so_far", count=answers) if answers else None)
        here = button(t("button.answer_here"), answer, Style.PRIMARY)
        keyboard = [[here, button(t("button.reveal"), reveal)]]
    else:
        how = t("riddle.one_answer")
        keyboard = [
            [button(t("button.answer"), answer, Style.PRIMARY)],
            [_sharing(t, scene), _level_button(t), button(t("button.reveal"), reveal)],
        ]
    return screen(
        t,
        lines(clues.title(t, scene.riddle), t("riddle.task")),
        clues.clue_lines(t, scene.riddle),
        how,
        keyboard=keyboard,
        picture=clues.picture(t, scene.riddle, scene.bot_username, revealed=False),
    )


def answering(t: Language, scene: RiddleScene, draft: GuessDraft) -> Screen:
    """The keypad, or with three cards entered, the confirm card."""
    tap_for = scene.tap(RiddleAction.ANSWER).carrying
    put_away = button(t("button.cancel"), scene.tap(RiddleAction.PUT_AWAY))
    keyboard: Keyboard = [*keypad(t, draft, tap_for), [put_away]]
    prompt = t("riddle.keypad", cards=entered(t, draft))
    if draft.is_whole:
        confirmed = scene.tap(RiddleAction.ANSWER_CONFIRMED).carrying(draft)
        back = button(t("button.back"), tap_for(GuessDraft(cards=draft.cards[:-1])))
        keyboard = [last_row(t("button.answer_confirm"), confirmed, Style.SUCCESS, back, put_away)]
        prompt = t("riddle.confirm", code=t.cards(to_code(draft.cards)))
    return screen(t, _heading(t, scene), prompt, keyboard=keyboard)


def put_away(t: Language, scene: RiddleScene) -> Screen:
    answer = button(t("button.answer"), scene.tap(RiddleAction.ANSWER).carrying(GuessDraft()))
    return screen(t, _heading(t, scene), keyboard=[[answer]])


def revealing(t: Language, scene: RiddleScene) -> Screen:
    confirmed = scene.tap(RiddleAction.REVEAL_CONFIRMED)
    keep = button(t("button.cancel"), scene.tap(RiddleAction.PUT_AWAY))
    text = t("riddle.confirm_reveal") if scene.is_a_groups else t("riddle.confirm_giving_up")
    row = last_row(t("button.reveal_confirm"), confirmed, Style.DANGER, keep)
    return screen(t, text, keyboard=[row])


def verdict(
    t: Language, scene: RiddleScene, answer: Code | None, progress: Progress | None
) -> Screen:
    """What one reader is told once they cannot answer any more. `answer` is theirs, if just given.

    `progress` is their record, for a riddle of their own.
    """
    riddle = scene.riddle
    broken = riddle.broken_by(answer) if answer else None
    is_secret = scene.is_a_groups and broken is not None
    wrong = None
    if answer and broken is not None:
        wrong = t("riddle.wrong", code=t.cards(answer), clue=clues.clue_line(t, riddle, broken))
    return screen(
        t,
        clues.title(t, riddle),
        wrong or (t("riddle.right") if answer else None),
        t("riddle.wait_for_others") if is_secret else t("riddle.code", code=t.cards(riddle.code)),
        record(t, progress) if progress and progress.solved else None,
        keyboard=[menu_row(t, "help")] if is_secret else _after(t, scene),
        retires=CONFIRM_CARD,
        must_be_seen=True,
    )


def result(
    t: Language, scene: RiddleScene, winner: Player | None, answers: int, table: str
) -> Screen:
    """What a group's card becomes."""
    ending = t("riddle.won", player=mention(t, winner)) if winner else t("riddle.unsolved")
    return screen(
        t,
        lines(
            ending,
            t("riddle.code", code=t.cards(scene.riddle.code)),
            t("riddle.tried", count=answers) if answers else None,
        ),
        table,
        keyboard=_after(t, scene),
        picture=clues.picture(t, scene.riddle, scene.bot_username, revealed=True),
    )


def solution(t: Language, scene: RiddleScene) -> Screen:
    text = clues.solution(t, scene.riddle)
    return screen(t, *text, keyboard=[[] if scene.is_a_groups else [_next(t)], menu_row(t, "help")])


def difficulties(t: Language) -> Screen:
    levels = [
        button(
            t(f"difficulty.{level.name.lower()}"),
            Tap(RiddleAction.RIDDLE).carrying(DifficultyChoice(level)),
        )
        for level in Difficulty
    ]
    return screen(t, t("riddle.which_level"), keyboard=[levels, menu_row(t, "help")])


def record(t: Language, progress: Progress) -> str:
    run = t("riddle.best_run", best=progress.best_run) if progress.best_run > 1 else ""
    return f"{t('riddle.record', solved=progress.solved)} {run}".strip()


def monthly_table(t: Language, best: Sequence[Solver]) -> str:
    names = told_apart(t, [shown_name(t, row.name) for row in best])
    places = (sum(other.solved > row.solved for other in best) for row in best)
    rows = [
        t("riddle.row", place=place_mark(t, place), player=name, count=row.solved)
        for place, name, row in zip(places, names, best, strict=True)
    ]
    return lines(t("riddle.month"), *rows) if rows else ""


def setting_line(t: Language, *, on: bool) -> str:
    return t("settings.riddles") if on else t("settings.no_riddles")


def _heading(t: Language, scene: RiddleScene) -> str:
    return lines(clues.title(t, scene.riddle), clues.clue_lines(t, scene.riddle))


def _after(t: Language, scene: RiddleScene) -> Keyboard:
    """🧩 is above the bottom row, where a second tap on ✅ would deal a riddle."""
    steps = button(t("button.solution"), scene.tap(RiddleAction.SOLUTION))
    return [
        [_next(t)],
        [steps] if scene.is_a_groups else [steps, _sharing(t, scene), _level_button(t)],
    ]


def _next(t: Language) -> Button:
    return button(t("button.next_riddle"), Tap(RiddleAction.RIDDLE), Style.PRIMARY)


def _level_button(t: Language) -> Button:
    return button(t("button.difficulty"), Tap(RiddleAction.CHOOSE_DIFFICULTY))


def _sharing(t: Language, scene: RiddleScene) -> Button:
    url = scene.tap(RiddleAction.RIDDLE).link(scene.bot_username)
    return share(t("button.share_riddle"), url, t("riddle.dare"))
