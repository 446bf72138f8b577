"""Rows of leaderboards."""

from collections.abc import Iterable

from tgbot.rules.rating import Standing
from tgbot.ui.language import Language
from tgbot.ui.names import shown_name, told_apart
from tgbot.ui.screen import MAX_TEXT, count_fitting, lines

ROWS_SHOWN = 15
MEDALS = "🥇🥈🥉"


def rating_rows(t: Language, standings: Iterable[Standing], room: int = MAX_TEXT) -> str:
    """The best rows, as many as fit in `room` characters."""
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
    return lines(*rows[: count_fitting(rows, room)])


def place_mark(t: Language, place: int) -> str:
    """A medal or a number for a place, which counts from 0."""
    return MEDALS[place] if place < len(MEDALS) else f"{t.digits(place + 1)}."


def place_in_words(t: Language, place: int) -> str:
    """A place, which counts from 1, as it is said."""
    words = t("place.words").split()
    return words[place - 1] if place <= len(words) else t("place.other", number=place)
