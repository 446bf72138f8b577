"""A player's statistics and a group's rating table."""

from collections.abc import Iterable

from tgbot.rules.scores import Standing, Stats
from tgbot.screens.language import Language, quoted
from tgbot.screens.payloads import PeriodChoice
from tgbot.screens.screen import Screen, button, lines, screen
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import month_name

ROWS_SHOWN = 15
MEDALS = "🥇🥈🥉"


def stats(t: Language, name: str, totals: Stats) -> Screen:
    title = t("stats.title", player=quoted(name))
    if not totals.games:
        return screen(t, title, t("stats.none"))
    counts = t(
        "stats.counts",
        games=totals.games,
        wins=totals.wins,
        streak=totals.streak,
        best=totals.best_streak,
    )
    if not totals.wins:
        return screen(t, title, counts)
    whole, tenths = divmod(round(10 * totals.questions_in_wins / totals.wins), 10)
    return screen(t, title, lines(counts, t("stats.questions", whole=whole, tenths=tenths)))


def top(t: Language, standings: Iterable[Standing], month: int | None) -> Screen:
    """One Solar Hijri month's table, or with no month the table of all time."""
    ranked = sorted(standings, key=lambda row: row.points, reverse=True)[:ROWS_SHOWN]
    rows = [
        t(
            "top.row",
            place=MEDALS[place] if place < len(MEDALS) else f"{t.digits(place + 1)}.",
            player=quoted(row.name),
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
    other = button(label, Tap(Action.TOP).carrying(PeriodChoice(all_time=bool(month))))
    return screen(t, title, lines(*rows) or t("top.empty"), keyboard=[[other]])
