"""One player's review of a finished game."""

from tgbot.deduction.review import JudgedQuestion, MissedChance, Review
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import percent, question_sentence
from tgbot.rules.moves import Ask
from tgbot.ui.language import Language, plain
from tgbot.ui.pictures.picture import Picture, PictureKind, Row
from tgbot.ui.screen import Screen, lines, menu_row, screen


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
        lines(scene.heading.title(t), scene.text(t, "review.chart")),
        lines(*summary),
        picture=Picture(PictureKind.CHART, t.code, t("picture.chart"), rows),
    )


def verdict(t: Language, scene: Scene, review: Review) -> Screen:
    asked = any(isinstance(m, Ask) and m.player == scene.view.seat for m, _ in scene.view.history)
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
        t("review.scripted") if review.scripted else None,
        t("review.best", judged=_judged(t, scene, review.best)) if review.best else None,
        _weakest(t, scene, review.weakest),
        t("review.flawless") if review.flawless else None,
        _handed_over(t, scene, review.handed_over),
        _missed_chance(t, scene, review.missed_chance),
        lines(*guesses),
        keyboard=[menu_row(t, "games", "new")],
    )


def _weakest(t: Language, scene: Scene, weakest: JudgedQuestion | None) -> str | None:
    if not (weakest and weakest.better):
        return None
    better = question_sentence(t, weakest.better.question, scene.view.table)
    return lines(
        t("review.weakest", judged=_judged(t, scene, weakest)),
        t("review.better", question=better, left=weakest.better.worst_case),
    )


def _handed_over(t: Language, scene: Scene, judged: JudgedQuestion | None) -> str | None:
    if judged is None or scene.view.winner is None:
        return None
    return t(
        "review.handed_over",
        player=scene.name(t, scene.view.winner),
        move=judged.move_number,
        question=question_sentence(t, judged.asked.question, scene.view.table),
    )


def _missed_chance(t: Language, scene: Scene, missed: MissedChance | None) -> str | None:
    if missed is None:
        return None
    return t(
        "review.missed_chance",
        move=missed.move_number,
        chance=percent(t, missed.chance),
        player=scene.name(t, missed.guess.target),
        code=t.cards(missed.guess.code),
    )


def _judged(t: Language, scene: Scene, judged: JudgedQuestion) -> str:
    sentence = t(
        "review.judged",
        move=judged.move_number,
        question=question_sentence(t, judged.asked.question, scene.view.table),
        total=judged.asked.total,
        left=judged.asked.worst_case,
    )
    late = judged.asked.late
    if late and late.alone < judged.asked.total:
        return lines(sentence, t("review.with_late", left=late.alone))
    return sentence
