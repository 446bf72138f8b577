"""A player's statistics, and the rating tables."""

from collections.abc import Iterable, Sequence

from tgbot.rules.predictions import Predictor
from tgbot.rules.scores import HeadToHead, Standing, Stats
from tgbot.screens.language import Language
from tgbot.screens.names import shown_name, told_apart
from tgbot.screens.options import switch
from tgbot.screens.payloads import PeriodChoice
from tgbot.screens.screen import Screen, button, lines, menu_row, screen
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import month_name

ROWS_SHOWN, PREDICTORS_SHOWN = 15, 10
MEDALS = "🥇🥈🥉"


def stats(
    t: Language, name: str, totals: Stats, duels: Sequence[HeadToHead] = (), daily_streak: int = 0
) -> Screen:
    opponents = told_apart(t, [shown_name(t, each.opponent) for each in duels])
    records = (
        t("duels.against", player=opponent, wins=each.wins, losses=each.losses)
        for opponent, each in zip(opponents, duels, strict=True)
    )
    return screen(
        t,
        t("stats.title", player=shown_name(t, name)),
        _totals(t, totals) if totals.games else None if daily_streak else t("stats.none"),
        t("stats.daily", count=daily_streak) if daily_streak else None,
        lines(t("duels.title"), *records) if duels else None,
        keyboard=[menu_row(t, Action.HELP)],
    )


def _totals(t: Language, totals: Stats) -> str:
    counts = t(
        "stats.counts",
        games=totals.games,
        wins=totals.wins,
        streak=totals.streak,
        best=totals.best_streak,
    )
    if not totals.wins:
        return counts
    whole, tenths = divmod(round(10 * totals.questions_in_wins / totals.wins), 10)
    return lines(counts, t("stats.questions", whole=whole, tenths=tenths))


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
    if month:
        title, label = t("top.month", month=month_name(t, month)), t("button.all_time")
    else:
        title, label = t("top.all_time"), t("button.this_month")
    other = button(label, Tap(Action.TOP, game_id).carrying(PeriodChoice(all_time=bool(month))))
    empty = t("top.empty_month") if month else t("top.empty")
    return screen(
        t,
        title,
        _rating_rows(t, standings) or empty,
        _predictors(t, predictors),
        keyboard=[[other]],
    )


def ladder(
    t: Language,
    standings: Iterable[Standing],
    own: Standing | None,
    to_go: int | None,
    *,
    shown: bool,
) -> Screen:
    """The bot-wide table, for a reader who is listed, or has `to_go` more opponents to meet."""
    if not shown:
        listing = t("ladder.hidden")
    elif to_go is None:
        listing = t("ladder.shown")
    else:
        listing = t("ladder.to_go", count=to_go) if to_go else t("ladder.lapsed")
    return screen(
        t,
        t("ladder.title"),
        _rating_rows(t, standings) or t("ladder.empty"),
        lines(
            t("ladder.points", points=own.points) if own else t("ladder.no_points"),
            listing,
        ),
        keyboard=[
            switch(t, Action.LADDER, is_on=shown),
            menu_row(t, Action.PLAY),
        ],
    )


def _rating_rows(t: Language, standings: Iterable[Standing]) -> str:
    ranked = sorted(standings, key=lambda row: row.points, reverse=True)[:ROWS_SHOWN]
    names = told_apart(t, [shown_name(t, row.name) for row in ranked])
    rows = [
        t(
            "top.row",
            place=place_mark(t, place),
            player=names[place],
            points=row.points,
            wins=row.wins,
            games=row.games,
        )
        for place, row in enumerate(ranked)
    ]
    return lines(*rows)


def _predictors(t: Language, predictors: Iterable[Predictor]) -> str:
    ranked = sorted(predictors, key=lambda row: (-row.right, row.made))[:PREDICTORS_SHOWN]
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


def place_mark(t: Language, place: int) -> str:
    """Places count from 0."""
    return MEDALS[place] if place < len(MEDALS) else f"{t.digits(place + 1)}."
