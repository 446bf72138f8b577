"""Rows of leaderboards."""

from collections.abc import Iterable

from tgbot.rules.rating import Standing
from tgbot.ui.language import Language
from tgbot.ui.names import shown_name, told_apart
from tgbot.ui.screen import lines

ROWS_SHOWN = 15
MEDALS = "🥇🥈🥉"


def rating_rows(t: Language, standings: Iterable[Standing]) -> str:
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


def place_mark(t: Language, place: int) -> str:
    """A medal or a number for a place, which counts from 0."""
    return MEDALS[place] if place < len(MEDALS) else f"{t.digits(place + 1)}."
