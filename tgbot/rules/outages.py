"""The times when the bot was down or could not reach Telegram."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Outages:
    spans: tuple[tuple[float, float], ...] = ()
    """The start and end of each outage, as Unix times."""

    def seconds_between(self, start: float, end: float) -> float:
        return sum(max(min(end, ended) - max(start, began), 0) for began, ended in self.spans)
