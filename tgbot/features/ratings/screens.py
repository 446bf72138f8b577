"""A group's rating tables, and what spectators are shown of predictions."""

from collections.abc import Iterable, Sequence

from tgbot.features.ratings.buttons import PeriodChoice, RatingsAction, Winner
from tgbot.features.ratings.rules import OPEN_FOR_TURNS, Predictor, are_open
from tgbot.games.screens.scene import Scene
from tgbot.rules.rating import Standing
from tgbot.ui.language import Language
from tgbot.ui.names import shown_name, told_apart
from tgbot.ui.screen import (
    MAX_PANEL,
    Keyboard,
    Screen,
    Style,
    button,
    last_row,
    length_of,
    lines,
    rows_of,
    screen,
)
from tgbot.ui.tables import place_mark, rating_rows
from tgbot.ui.taps import Action, Tap
from tgbot.ui.times import month_name

PREDICTORS_NAMED, PREDICTORS_SHOWN = 10, 5


def top(
    t: Language,
    standings: Iterable[Standing],
    month: int | None,
    predictors: Sequence[Predictor] = (),
    game_id: str = "",
) -> Screen:
    """The /top page for one Solar Hijri month, or for all time if `month` is None.

    In a private chat, `game_id` identifies the group by one of its games.
    """
    if month:
        title, label = t("top.month", month=month_name(t, month)), t("button.all_time")
    else:
        title, label = t("top.all_time"), t("button.this_month")
    other = button(
        label, Tap(RatingsAction.TOP, game_id).carrying(PeriodChoice(all_time=bool(month)))
    )
    empty = t("top.empty_month") if month else t("top.empty")
    predictions = _predictors(t, predictors)
    room = MAX_PANEL - length_of(screen(t, title, "…", predictions).text)
    return screen(
        t,
        title,
        rating_rows(t, standings, room) or empty,
        predictions,
        keyboard=[[other]],
    )


def confirmation(t: Language, scene: Scene, winner: int) -> Screen:
    confirmed = scene.tap(RatingsAction.PREDICT_CONFIRMED).carrying(Winner(winner))
    back = button(t("button.back"), scene.tap(Action.TURN))
    return screen(
        t,
        lines(scene.heading.title(t), t("predict.confirm", player=scene.name(t, winner))),
        keyboard=[last_row(t("button.predict_confirm"), confirmed, Style.SUCCESS, back)],
        live=f"{scene.heading.id}-predict",
    )


def right_predictions(t: Language, spectators: Sequence[str]) -> str:
    """A paragraph of the result, with the names of those who predicted it."""
    named = spectators[:PREDICTORS_NAMED]
    names = told_apart(t, [shown_name(t, name) for name in named])
    if more := len(spectators) - len(named):
        names.append(t("predict.more", count=more))
    return t("predict.right", names=t.listing(names))


def prediction_offer(t: Language, scene: Scene, predicted: int | None) -> tuple[str, Keyboard]:
    """The paragraph and buttons under a spectator's notepad."""
    if predicted is not None:
        return t("predict.made", player=scene.name(t, predicted)), []
    if not (scene.rated and are_open(scene.view)):
        return t("refusal.predictions_closed", limit=OPEN_FOR_TURNS) if scene.rated else "", []
    predict = scene.tap(RatingsAction.PREDICT).carrying
    choices = [
        button(t("button.predict", player=scene.name(t, seat)), predict(Winner(seat)))
        for seat in scene.view.opponents
    ]
    return t("predict.who"), rows_of(2, choices)


def _predictors(t: Language, best_first: Sequence[Predictor]) -> str:
    ranked = best_first[:PREDICTORS_SHOWN]
    names = told_apart(t, [shown_name(t, row.name) for row in ranked])
    rows = [
        t(
            "top.predictor",
            place=place_mark(t, at) if row.right else "▫️",
            player=names[at],
            right=row.right,
            made=row.made,
        )
        for at, row in enumerate(ranked)
    ]
    return lines(t("top.predictors"), *rows) if rows else ""
