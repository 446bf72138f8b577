"""A player's statistics and a group's rating table."""

from collections.abc import Iterable

from tgbot.rules.predictions import Predictor
from tgbot.rules.scores import Standing, Stats
from tgbot.screens.language import Language
from tgbot.screens.names import shown_name, told_apart
from tgbot.screens.payloads import PeriodChoice
from tgbot.screens.screen import Screen, button, lines, menu_row, screen
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import month_name

ROWS_SHOWN, PREDICTORS_SHOWN = 15, 10
MEDALS = "🥇🥈🥉"


def stats(t: Language, name: str, totals: Stats) -> Screen:
    title = t("stats.title", player=shown_name(t, name))
    onward = [menu_row(t, Action.HELP, Action.NEW_GAME)]
    if not totals.games:
        return screen(t, title, t("stats.none"), keyboard=onward)
    counts = t(
        "stats.counts",
        games=totals.games,
        wins=totals.wins,
        streak=totals.streak,
        best=totals.best_streak,
    )
    if not totals.wins:
        return screen(t, title, counts, keyboard=onward)
    whole, tenths = divmod(round(10 * totals.questions_in_wins / totals.wins), 10)
    questions = t("stats.questions", whole=whole, tenths=tenths)
    return screen(t, title, lines(counts, questions), keyboard=onward)


def top(
    t: Language,
    standings: Iterable[Standing],
    month: int | None,
    predictors: Iterable[Predictor] = (),
    game_id: str = "",
) -> Screen:
    """One Solar Hijri month's tables, or with no month those of all time.

    Outside their group, one of its games says which group that is.
    """
    ranked = sorted(standings, key=lambda row: row.points, reverse=True)[:ROWS_SHOWN]
    names = told_apart(t, [shown_name(t, row.name) for row in ranked])
    rows = [
        t(
            "top.row",
            place=_place(t, place),
            player=names[place],
            points=row.points,
            wins=row.wins,
            games=row.games,
        )
        for place, row in enumerate(ranked)
    ]
    if month:
        title, label = t("top.month", month=month_name(t, month)), t("button.all_time")
    else:
        title, label = t("top.all_time"), t("button.this_month")
    other = button(label, Tap(Action.TOP, game_id).carrying(PeriodChoice(all_time=bool(month))))
    empty = t("top.empty_month") if month else t("top.empty")
    return screen(t, title, lines(*rows) or empty, _predictors(t, predictors), keyboard=[[other]])


def _predictors(t: Language, predictors: Iterable[Predictor]) -> str:
    ranked = sorted(predictors, key=lambda row: (-row.right, row.made))[:PREDICTORS_SHOWN]
    names = told_apart(t, [shown_name(t, row.name) for row in ranked])
    rows = [
        t("top.predictor", place=_place(t, at), player=names[at], right=row.right, made=row.made)
        for at, row in enumerate(ranked)
    ]
    return lines(t("top.predictors"), *rows) if rows else ""


def _place(t: Language, place: int) -> str:
    return MEDALS[place] if place < len(MEDALS) else f"{t.digits(place + 1)}."
