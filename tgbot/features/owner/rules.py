"""The figures on the owner's card, and the reasons for this feature's refusals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from tgbot.rules.refusal import RefusalReason

DAYS, WEEK = 30, 7


class Count(StrEnum):
    """The names of a day's counters. Those for games are followed by a colon and the mode."""

    PLAYERS = auto()
    LAST_SEEN_PLAYERS = auto()
    """Those who have not been active on a later day. So a sum over days counts each once."""
    LAST_SEEN_GROUPS = auto()
    BEGUN = auto()
    FINISHED = auto()
    ABANDONED = auto()
    TIMED = auto()
    """The finished games whose length is known, and their total in `SECONDS`."""
    SECONDS = auto()
    NEWCOMERS = auto()
    FIRST_GAMES = auto()
    """This and `RETURNS` are counted on the day when the newcomer first came."""
    RETURNS = auto()
    TYPED = auto()
    NOT_UNDERSTOOD = auto()


class OwnerReason(RefusalReason):
    BAD_ID = auto()
    IS_AN_OWNER = auto()
    ALREADY_BANNED = auto()
    NOT_BANNED = auto()
    BOT_NOT_PAUSED = auto()
    NOBODY_TO_REPORT = auto()
    STRANGER_FORGOTTEN = auto()
    ALREADY_REPORTED = auto()
    TOO_MANY_REPORTS = auto()


@dataclass(frozen=True, slots=True)
class Usage:
    days: Sequence[Counter[str]]
    """The counters of the last `DAYS` days, today's first."""

    def total(self, count: Count, mode: str = "", days: slice = slice(DAYS)) -> int:
        return sum(day[name_of(count, mode)] for day in self.days[days])

    @property
    def modes(self) -> list[str]:
        """The modes that were played, most played first."""
        names = {name.partition(":")[2] for day in self.days for name in day} - {""}
        return sorted(names, key=lambda mode: (-self.total(Count.BEGUN, mode), mode))


def name_of(count: Count, mode: str = "") -> str:
    return f"{count}:{mode}" if mode else count.value
