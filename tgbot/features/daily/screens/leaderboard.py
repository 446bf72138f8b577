"""A group's card for one day's code. It is made from scores alone, so it can spoil nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from tgbot.features.daily.buttons import DailyAction
from tgbot.features.daily.rules import Places, Score
from tgbot.rules.top import Top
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
    of_the_day: Top[Score],
    of_the_month: Top[Score],
    other_tables: Sequence[str] = (),
    *,
    is_last_morning: bool = False,
) -> Screen:
    day_rows = (
        t("ranking.day_row", place=place, player=name, count=score.points)
        + (t("ranking.accuracy", accuracy=score.accuracy) if score.accuracy else "")
        for place, name, score in _ranked(t, of_the_day)
    )
    month_rows = (
        t("ranking.month_row", place=place, player=name, points=score.points, count=score.days)
        for place, name, score in _ranked(t, of_the_month)
    )
    month = t("ranking.month", month=month_name(t, solar_month(day)))
    shown = screen(
        t,
        lines(f"<b>{t('daily.label', date=day_name(t, day))}</b>", t("ranking.how")),
        lines(*day_rows, _more(t, of_the_day)) or t("ranking.nobody"),
        lines(month, *month_rows, _more(t, of_the_month)) if of_the_month.rows else None,
        *other_tables,
        t("ranking.last_morning") if is_last_morning else None,
        keyboard=[[button(t("button.try_daily"), Tap(DailyAction.DAILY_BY_CARD), Style.PRIMARY)]],
    )
    return replace(shown, unhurried=True)


def own_places(t: Language, places: Places) -> str:
    """The user's own ranks as pop-up text, since the card lists only the top few."""
    day, month = place_in_words(t, places.today), place_in_words(t, places.this_month)
    return popup(t, t("ranking.own", day=day, players=places.players_today, month=month))


def _ranked(t: Language, top: Top[Score]) -> Iterator[tuple[str, str, Score]]:
    names = told_apart(t, [shown_name(t, score.name) for score in top.rows])
    marks = (
        place_mark(t, sum(other.rank > own.rank for other in top.rows)) if own.points else "▫️"
        for own in top.rows
    )
    return zip(marks, names, top.rows, strict=True)


def _more(t: Language, top: Top[Score]) -> str | None:
    return t("list.more", count=more) if (more := top.total - len(top.rows)) else None
