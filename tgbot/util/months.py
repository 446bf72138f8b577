"""The Solar Hijri month, by which rating tables turn over."""

from datetime import date

import jdatetime


def solar_month(day: date) -> int:
    """The month as one number: 140510 for Dey 1405."""
    solar = jdatetime.date.fromgregorian(date=day)
    return int(solar.year * 100 + solar.month)
