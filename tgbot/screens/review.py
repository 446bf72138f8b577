"""One player's review of a finished game."""

from tgbot.deduction.review import JudgedQuestion, Review
from tgbot.screens.language import Language, plain
from tgbot.screens.pictures.picture import Picture, PictureKind, Row
from tgbot.screens.scene import Scene
from tgbot.screens.screen import Screen, lines, screen
from tgbot.screens.sentences import question_sentence


def chart(t: Language, scene: Scene, review: Review) -> Screen:
    rows = tuple(
        Row(plain(scene.name(t, seat)), counts, marked=seat == scene.view.seat)
        for seat, counts in enumerate(review.remaining)
    )
    summary = (
        t("review.progress", player=scene.name(t, seat), first=counts[0], last=counts[-1])
        for seat, counts in enumerate(review.remaining)
    )
    return screen(
        t,
        lines(scene.heading.title(t), t("review.chart")),
        lines(*summary),
        picture=Picture(PictureKind.CHART, t.code, t("picture.chart"), rows),
    )


def verdict(t: Language, scene: Scene, review: Review) -> Screen:
    best, weakest = review.best, review.weakest
    paragraphs = [
        t("review.best", judged=_judged(t, scene, best)) if best else t("review.no_questions")
    ]
    if weakest and weakest.better:
        better = question_sentence(t, weakest.better.question, scene.view.table)
        paragraphs.append(
            lines(
                t("review.weakest", judged=_judged(t, scene, weakest)),
                t("review.better", question=better, left=weakest.better.worst_case),
            )
        )
    elif best:
        paragraphs.append(t("review.flawless"))
    guesses = (
        t(
            "review.guess",
            player=scene.name(t, guess.player),
            code=t.cards(guess.code),
            chance=_percent(t, chance),
        )
        for guess, chance in review.guesses
    )
    return screen(t, scene.heading.title(t), *paragraphs, lines(*guesses))


def _judged(t: Language, scene: Scene, judged: JudgedQuestion) -> str:
    return t(
        "review.judged",
        move=judged.move_number,
        question=question_sentence(t, judged.asked.question, scene.view.table),
        total=judged.asked.total,
        left=judged.asked.worst_case,
    )


def _percent(t: Language, chance: float) -> str:
    if 0 < chance < 0.01:
        return t("review.under_one_percent")
    # Only a certain guess may read as 100%.
    return t("review.percent", percent=100 if chance == 1 else min(round(100 * chance), 99))
