"""One player's review of a finished game."""

from tgbot.deduction.accuracy import JudgedQuestion, accuracy_of
from tgbot.deduction.information import entropy
from tgbot.deduction.review import GuessNotTaken, Review
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import percent, question_sentence
from tgbot.rules.moves import Ask
from tgbot.ui.language import Language, plain
from tgbot.ui.pictures.picture import Picture, PictureKind, Row
from tgbot.ui.screen import Screen, lines, menu_row, screen

_MOSTLY_NEW = 0.9
"""Below this share of a question's worth, the review says that late answers overlapped it."""


def chart(t: Language, scene: Scene, review: Review) -> Screen:
    rows = tuple(
        Row(plain(scene.name(t, seat)), counts, marked=seat == scene.view.seat)
        for seat, counts in enumerate(review.remaining)
    )
    summary = [
        t(
            "review.player",
            player=scene.name(t, seat),
            accuracy=accuracy,
            luck=_luck(t, sum(question.luck for question in questions)),
        )
        for seat, questions in enumerate(review.questions)
        if (accuracy := accuracy_of(questions)) is not None
    ]
    return screen(
        t,
        lines(scene.heading.title(t), scene.text(t, "review.chart")),
        lines(*summary),
        t("review.legend") if summary else None,
        picture=Picture(PictureKind.CHART, t.code, t("picture.chart"), rows),
    )


def verdict(t: Language, scene: Scene, review: Review) -> Screen:
    view = scene.view
    assert view.seat is not None
    asked = sum(isinstance(move, Ask) and move.player == view.seat for move, _ in view.history)
    guesses = (
        t(
            "review.guess",
            player=scene.name(t, guess.player),
            code=t.cards(guess.code),
            chance=percent(t, chance),
        )
        for guess, chance in review.guesses
    )
    return screen(
        t,
        scene.heading.title(t),
        None if asked else t("review.no_questions"),
        t("review.helped") if len(review.questions[view.seat]) < asked else None,
        t("review.best", judged=_judged(t, scene, review.best)) if review.best else None,
        _weakest(t, scene, review.weakest),
        t("review.flawless") if review.flawless else None,
        _handed_over(t, scene, review.handed_over),
        _not_taken(t, scene, review.not_taken),
        lines(*guesses),
        keyboard=[menu_row(t, "games", "new")],
    )


def _luck(t: Language, bits: float) -> str:
    """A bit is what one good question teaches, so luck is told in questions."""
    if not (count := round(abs(bits))):
        return t("review.usual_luck")
    return t("review.good_luck", count=count) if bits > 0 else t("review.bad_luck", count=count)


def _weakest(t: Language, scene: Scene, weakest: JudgedQuestion | None) -> str | None:
    if weakest is None:
        return None
    advice = t("review.nothing_left")
    if best := weakest.best:
        better = question_sentence(t, best.question, scene.view.table)
        advice = t("review.better", question=better, chance=percent(t, best.yes_chance))
    return lines(t("review.weakest", judged=_judged(t, scene, weakest)), advice)


def _handed_over(t: Language, scene: Scene, judged: JudgedQuestion | None) -> str | None:
    if judged is None or scene.view.winner is None:
        return None
    return t(
        "review.handed_over",
        player=scene.name(t, scene.view.winner),
        move=judged.move_number,
        question=question_sentence(t, judged.asked.question, scene.view.table),
    )


def _not_taken(t: Language, scene: Scene, missed: GuessNotTaken | None) -> str | None:
    if missed is None:
        return None
    return lines(
        t("review.missed_chance") if missed.was_due else None,
        t(
            "review.not_taken",
            move=missed.move_number,
            chance=percent(t, missed.chance),
            player=scene.name(t, missed.guess.target),
            code=t.cards(missed.guess.code),
            verdict=t("review.would_win") if missed.would_have_won else t("review.would_lose"),
        ),
    )


def _judged(t: Language, scene: Scene, judged: JudgedQuestion) -> str:
    asked = judged.asked
    sentence = t(
        "review.judged",
        move=judged.move_number,
        question=question_sentence(t, asked.question, scene.view.table),
        accuracy=round(100 * judged.accuracy),
        chance=percent(t, asked.yes_chance),
    )
    was_partly_coming = asked.bits < _MOSTLY_NEW * entropy(asked.yes_chance)
    return lines(sentence, t("review.with_late") if was_partly_coming else None)
