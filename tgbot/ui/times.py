"""Durations, deadlines and dates in words."""

from datetime import date, datetime
from functools import lru_cache

import jdatetime
from babel.dates import format_date

from tgbot.rules.clock import HOUR, MINUTE, QuietHours, offset_zone
from tgbot.ui.language import Language, isolated
from tgbot.util.zones import city_of

COMMON_ZONES = (
    "Asia/Tehran", "Asia/Kabul", "Asia/Dubai", "Europe/Istanbul", "Europe/Berlin", "Europe/London",
    "America/Toronto", "America/Los_Angeles", "Australia/Sydney",
)  # fmt: skip
_PARTS_OF_DAY = (
    (3, "after_midnight"),
    (11, "morning"),
    (12, "noon"),
    (18, "afternoon"),
    (23, "night"),
)


def duration(t: Language, seconds: float) -> str:
    if seconds < MINUTE - 0.5:
        return t("time.seconds", count=max(round(seconds), 0))
    hours, minutes = divmod(round(seconds / MINUTE), HOUR // MINUTE)
    if hours and minutes:
        return t("time.hours_and_minutes", hours=hours, minutes=minutes)
    return t("time.hours", count=hours) if hours else t("time.minutes", count=minutes)


def deadline(t: Language, moment: float, now: float, quiet: QuietHours) -> str:
    """The time left, and the local hour for whoever reads the message later."""
    then = quiet.local(moment)
    hour = _clock_time(t, then)
    left = duration(t, moment - now)
    days = (then.date() - quiet.local(now).date()).days
    if days <= 0:
        return t("deadline.today", left=left, hour=hour)
    if days == 1:
        return t("deadline.tomorrow", left=left, hour=hour)
    return t("deadline.later", left=left, hour=hour, date=day_name(t, then.date()))


def lasting_deadline(t: Language, moment: float, quiet: QuietHours, turn_seconds: int) -> str:
    """A deadline without "today" or the time left, so that it stays true whenever it is read."""
    then = quiet.local(moment)
    hour = t("deadline.in_zone", deadline=_clock_time(t, then), zone=zone_name(t, quiet.zone))
    if turn_seconds < HOUR:
        return t("deadline.short", hour=hour, duration=duration(t, turn_seconds))
    return t("deadline.on_day", date=day_name(t, then.date()), hour=hour)


@lru_cache(maxsize=256)
def zone_name(t: Language, zone: str) -> str:
    """The zone's city; or, if it has none, its offset from UTC."""
    if zone in COMMON_ZONES:
        return t(f"zone.{zone}")
    if zone.startswith(("UTC", "GMT", "Etc/")):
        offset = QuietHours(zone=zone).local(0).utcoffset()
        assert offset is not None
        return isolated(offset_zone(int(offset.total_seconds()) // MINUTE))
    return isolated(city_of(zone, t.code))


def hour_of_day(t: Language, hour: int) -> str:
    """The hour as people say it: "8 in the morning"."""
    part = next(name for last, name in _PARTS_OF_DAY if hour <= last)
    return t(f"hour.{part}", hour=hour % 12 or 12)


def month_name(t: Language, month: int) -> str:
    year, number = divmod(month, 100)
    names = jdatetime.date.j_months_fa if t.code == "fa" else jdatetime.date.j_months_en
    return f"{names[number - 1]} {t.digits(year)}"


def _clock_time(t: Language, moment: datetime) -> str:
    return t.digits(f"{moment.hour:02}:{moment.minute:02}")


def day_name(t: Language, day: date) -> str:
    if t.code != "fa":
        return format_date(day, "d MMMM", locale=t.code)
    solar = jdatetime.date.fromgregorian(date=day)
    return f"{t.digits(solar.day)} {jdatetime.date.j_months_fa[solar.month - 1]}"
