"""A player's statistics."""

from collections.abc import Sequence
from statistics import fmean

from tgbot.features.statistics.rules import HeadToHead, Stats
from tgbot.ui.language import Language
from tgbot.ui.names import shown_name, told_apart
from tgbot.ui.screen import Screen, lines, menu_row, screen
from tgbot.ui.squares import squares


def stats(
    t: Language,
    name: str,
    totals: Stats,
    duels: Sequence[HeadToHead] = (),
    notes: Sequence[str] = (),
) -> Screen:
    opponents = told_apart(t, [shown_name(t, each.opponent) for each in duels])
    records = (
        t("duels.against", player=opponent, wins=each.wins, losses=each.losses)
        for opponent, each in zip(opponents, duels, strict=True)
    )
    return screen(
        t,
        t("stats.title", player=shown_name(t, name)),
        _totals(t, totals) if totals.games else None if notes else t("stats.none"),
        _accuracy(t, totals.accuracies),
        *notes,
        lines(t("duels.title"), *records) if duels else None,
        keyboard=[menu_row(t, "help")],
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


def _accuracy(t: Language, recent: Sequence[int]) -> str | None:
    if not recent:
        return None
    mean = round(fmean(recent))
    return lines(t("stats.accuracy", count=len(recent), accuracy=mean), squares(recent))
