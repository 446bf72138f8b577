from datetime import datetime

import pytest

from tgbot.rules.clock import HOUR, MINUTE, QuietHours
from tgbot.rules.turn_clock import TurnClock

TEHRAN, BERLIN = QuietHours(), QuietHours(23, 7, "Europe/Berlin")


def at(moment):
    return datetime.fromisoformat(moment).timestamp()


@pytest.mark.parametrize(
    ("quiet", "start", "clock", "end"),
    [
        (TEHRAN, "2026-01-05T09:00+03:30", 6 * HOUR, "2026-01-05T15:00+03:30"),
        (TEHRAN, "2026-01-05T22:00+03:30", 6 * HOUR, "2026-01-06T12:00+03:30"),
        (TEHRAN, "2026-01-05T03:00+03:30", HOUR, "2026-01-05T09:00+03:30"),
        (TEHRAN, "2026-01-05T20:00+03:30", 24 * HOUR, "2026-01-07T12:00+03:30"),
        (TEHRAN, "2026-01-05T03:00+03:30", 15 * MINUTE, "2026-01-05T03:15+03:30"),
        (QuietHours(0, 0), "2026-01-05T22:00+03:30", 6 * HOUR, "2026-01-06T04:00+03:30"),
        (BERLIN, "2026-03-28T22:00+01:00", 6 * HOUR, "2026-03-29T12:00+02:00"),
        (BERLIN, "2026-10-24T22:00+02:00", 6 * HOUR, "2026-10-25T12:00+01:00"),
        (
            QuietHours(10, 12, "Europe/Berlin"),
            "2026-03-28T23:00+01:00",
            6 * HOUR,
            "2026-03-29T06:00+02:00",
        ),
    ],
)
def test_long_clocks_stop_in_quiet_hours(quiet, start, clock, end):
    assert TurnClock(clock, quiet).after(at(start), clock) == at(end)


@pytest.mark.parametrize(
    ("hour", "is_quiet"), [("22:59", False), ("23:00", True), ("06:59", True), ("07:00", False)]
)
def test_quiet_hours_can_span_midnight(hour, is_quiet):
    assert BERLIN.covers(at(f"2026-01-05T{hour}+01:00")) is is_quiet
