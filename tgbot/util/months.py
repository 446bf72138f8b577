"""The Solar Hijri month, which is the period of the monthly ratings and leaderboards."""

from datetime import date

import jdatetime


def solar_month(day: date) -> int:
    """The month as one number: 140510 for Dey 1405."""
    solar = jdatetime.date.fromgregorian(date=day)
    return int(solar.year * 100 + solar.month)
