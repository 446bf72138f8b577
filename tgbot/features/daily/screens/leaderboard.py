"""A group's card for one day's code. It is made from scores alone, so it can spoil nothing."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date

from tgbot.features.daily.buttons import DailyAction
from tgbot.features.daily.rules import Score
from tgbot.ui.language import Language
from tgbot.ui.names import shown_name, told_apart
from tgbot.ui.screen import Screen, Style, button, lines, popup, screen
from tgbot.ui.tables import place_in_words, place_mark
from tgbot.ui.taps import Tap
from tgbot.ui.times import day_name, month_name
from tgbot.util.months import solar_month

DAY_ROWS, MONTH_ROWS = 15, 10


def card(
    t: Language,
    day: date,
    of_the_day: Collection[Score],
    of_the_month: Collection[Score],
    other_tables: Sequence[str] = (),
    *,
    is_last_morning: bool = False,
) -> Screen:
    day_rows = (
        t("ranking.day_row", place=place, player=name, count=score.points)
        + (t("ranking.accuracy", accuracy=score.accuracy) if score.accuracy else "")
        for place, name, score in _ranked(t, of_the_day, DAY_ROWS)
    )
    month_rows = (
        t("ranking.month_row", place=place, player=name, points=score.points, count=score.days)
        for place, name, score in _ranked(t, of_the_month, MONTH_ROWS)
    )
    month = t("ranking.month", month=month_name(t, solar_month(day)))
    shown = screen(
        t,
        lines(f"<b>{t('daily.label', date=day_name(t, day))}</b>", t("ranking.how")),
        lines(*day_rows, _more(t, of_the_day, DAY_ROWS)) or t("ranking.nobody"),
        lines(month, *month_rows, _more(t, of_the_month, MONTH_ROWS)) if of_the_month else None,
        *other_tables,
        t("ranking.last_morning") if is_last_morning else None,
        keyboard=[[button(t("button.try_daily"), Tap(DailyAction.DAILY_BY_CARD), Style.PRIMARY)]],
    )
    return replace(shown, unhurried=True)


def own_places(
    t: Language, user_id: int, of_the_day: dict[int, Score], of_the_month: dict[int, Score]
) -> str:
    """The user's own ranks as pop-up text, since the card lists only the top few."""
    day, month = (
        place_in_words(t, _place_of(table.get(user_id, Score("")), table.values()))
        for table in (of_the_day, of_the_month)
    )
    return popup(t, t("ranking.own", day=day, players=len(of_the_day), month=month))


def _ranked(t: Language, scores: Collection[Score], most: int) -> Iterator[tuple[str, str, Score]]:
    best = sorted(scores, key=lambda score: score.rank, reverse=True)[:most]
    names = told_apart(t, [shown_name(t, score.name) for score in best])
    marks = (place_mark(t, _place_of(s, best) - 1) if s.points else "▫️" for s in best)
    return zip(marks, names, best, strict=True)


def _place_of(own: Score, scores: Collection[Score]) -> int:
    return 1 + sum(score.rank > own.rank for score in scores)


def _more(t: Language, scores: Collection[Score], shown: int) -> str | None:
    return t("list.more", count=len(scores) - shown) if len(scores) > shown else None
