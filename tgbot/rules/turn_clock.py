"""A turn's clock, which a long turn stops in its player's quiet hours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from tgbot.rules.clock import DAY, HOUR, LONGEST_OWN_QUIET, QuietHours, Span, overlap

LONG_CLOCK = HOUR
"""Turn clocks at least this long stop in quiet hours and send a reminder."""
LAST_STRETCH = 0.25
"""The share of a turn that is left at the reminder, and at the least after a pause."""


@dataclass(frozen=True, slots=True)
class TurnClock:
    seconds: int
    """A whole turn."""
    quiet: QuietHours
    stops_from: float = 0
    """Before this moment, the clock runs even in quiet hours."""

    @property
    def is_long(self) -> bool:
        return self.seconds >= LONG_CLOCK

    def is_stopped(self, moment: float) -> bool:
        return self.is_long and moment >= self.stops_from and self.quiet.covers(moment)

    def after(self, start: float, seconds: float) -> float:
        """When the clock will have run for `seconds`."""
        early = max(self.stops_from - start, 0)
        if not self.is_long or seconds <= early:
            return start + seconds
        return self.quiet.after(start + early, seconds - early)

    def between(self, start: float, end: float) -> float:
        """For how many seconds the clock runs between two moments."""
        return max(end - start, 0) - overlap(self.stops(start, end), start, end)

    def stops(self, start: float, end: float) -> list[Span]:
        start = max(start, self.stops_from)
        if not (self.is_long and self.quiet.enabled and start < end):
            return []
        nights = takewhile(lambda night: night[0] < end, self.quiet.nights(start))
        return [(max(first, start), min(last, end)) for first, last in nights]

    def limited(self, start: float, earlier_stops: Sequence[Span]) -> "TurnClock":
        """This clock, with its next night cut short if the player's hours have changed.

        With their earlier stops, that night makes at most `LONGEST_OWN_QUIET` hours in any 24.
        """
        if not (self.is_long and self.quiet.enabled):
            return replace(self, stops_from=0)
        first, last = next(self.quiet.nights(start))
        most = max(LONGEST_OWN_QUIET * HOUR, last - first)
        stops_from = last - max(most - overlap(earlier_stops, last - DAY, start), 0)
        return replace(self, stops_from=stops_from if stops_from > max(first, start) else 0)
