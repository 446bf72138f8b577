"""Lengths of time, days and quiet hours. Moments are Unix times."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from itertools import count
from zoneinfo import ZoneInfo

MINUTE = 60

HOUR = 60 * MINUTE

DAY = 24 * HOUR

HOURS = range(24)


TURN_CLOCKS = (2 * MINUTE, 15 * MINUTE, HOUR, 6 * HOUR, DAY)

DEFAULT_TURN_SECONDS = 6 * HOUR

LOBBY_SECONDS = DAY

IDLE_SECONDS = 30 * DAY

LONGEST_OWN_QUIET = 12
"""The most quiet hours a user may set. They delay opponents, who had no say in them."""

_OFFSET_ZONE = re.compile(r"UTC([-+])(\d+)(?::(\d\d))?")

ONE_DAY = timedelta(days=1)

Span = tuple[float, float]
"""A start and an end."""


@dataclass(frozen=True, slots=True)
class QuietHours:
    """From `start` o'clock to `end` o'clock in `zone`. Equal hours mean none."""

    start: int = 0
    end: int = 8
    zone: str = "Asia/Tehran"
    """A name from the tz database, or what `offset_zone` makes."""

    @property
    def enabled(self) -> bool:
        return self.start != self.end

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, _time_zone(self.zone))

    def moment(self, day: date, hour: int) -> float:
        """The Unix time of that hour on that day, in this time zone."""
        return _moment_of(day.toordinal(), hour, self.zone)

    def covers(self, moment: float) -> bool:
        return self.enabled and next(self.nights(moment))[0] <= moment

    def after(self, moment: float, seconds: float) -> float:
        """The moment when `seconds` have passed outside quiet hours."""
        if self.enabled:
            for start, end in self.nights(moment):
                awake = max(start - moment, 0)
                if seconds < awake:
                    break
                moment, seconds = end, seconds - awake
        return moment + seconds

    def nights(self, moment: float) -> Iterator[Span]:
        """The start and end of each quiet period that ends after `moment`, in order."""
        for day in count(self.local(moment).toordinal() - 1):
            end = _moment_of(day + (self.end < self.start), self.end, self.zone)
            if end > moment:
                yield _moment_of(day, self.start, self.zone), end


_TEHRAN = QuietHours()


def offset_zone(minutes_east: int) -> str:
    """A zone with no summer time, such as UTC+3:30."""
    hours, minutes = divmod(abs(minutes_east), 60)
    return f"UTC{'-' if minutes_east < 0 else '+'}{hours}" + (f":{minutes}" if minutes else "")


def overlap(spans: Iterable[Span], start: float, end: float) -> float:
    """The seconds of the spans that lie between two moments."""
    return sum(max(min(last, end) - max(first, start), 0) for first, last in spans)


def day_of(moment: float) -> date:
    """The date in Tehran, which is the bot's own calendar day."""
    return _TEHRAN.local(moment).date()


def start_of(day: date) -> float:
    return _TEHRAN.moment(day, 0)


@lru_cache(maxsize=1024)
def _moment_of(day: int, hour: int, zone: str) -> float:
    return datetime.combine(date.fromordinal(day), time(hour), _time_zone(zone)).timestamp()


@lru_cache(maxsize=256)
def _time_zone(zone: str) -> tzinfo:
    if found := _OFFSET_ZONE.fullmatch(zone):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(offset if found[1] == "+" else -offset)
    return ZoneInfo(zone)
