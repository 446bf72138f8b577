"""The times when the bot was down, could not reach Telegram, or was paused by its owner."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Outages:
    spans: tuple[tuple[float, float], ...] = ()
    """The start and end of each outage, as Unix times."""

    def seconds_between(self, start: float, end: float) -> float:
        """Spans may overlap, as when the bot is down during the owner's pause."""
        total = 0.0
        for began, ended in sorted(self.spans):
            total += max(min(end, ended) - max(start, began), 0)
            start = max(start, ended)
        return total
