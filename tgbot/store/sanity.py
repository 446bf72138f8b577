"""Range checks for stored values, to catch those that are well typed but impossible.

Each raises `ValueError` or `LookupError`, and the document is then set aside as damaged.
"""

from collections.abc import Iterable

from tgbot.rules.cards import CARDS, Table
from tgbot.rules.clock import DAY, HOURS, QuietHours
from tgbot.rules.code_set import BIT
from tgbot.rules.deal import TABLE_SIZE, Deal
from tgbot.rules.options import Options
from tgbot.rules.rating import Standing

LAST_MOMENT = 2**35
"""The upper bound for a timestamp, in the year 3058."""
LONGEST_TURN, GREATEST_SKILL, GREATEST_COUNT = 366 * DAY, 1000, 10**9


def require(makes_sense: object) -> None:
    if not makes_sense:
        raise ValueError


def verify_counts(*counts: int) -> None:
    require(all(0 <= count < GREATEST_COUNT for count in counts))


def verify_moments(*moments: int) -> None:
    require(all(0 <= moment < LAST_MOMENT for moment in moments))


def verify_month(month: int) -> None:
    year, number = divmod(month, 100)
    require(1 <= year < 9000 and 1 <= number <= 12)


def verify_places(places: Iterable[int], count: int) -> None:
    require(all(0 <= place < count for place in places))


def verify_quiet(quiet: QuietHours) -> None:
    require(quiet.start in HOURS and quiet.end in HOURS and quiet.local(0))


def verify_options(options: Options) -> None:
    require(0 <= options.turn_seconds <= LONGEST_TURN)


def verify_table(table: Table, seats: int) -> None:
    require(len(table) == TABLE_SIZE[seats] and all(card in CARDS for card in table))


def verify_deal(deal: Deal) -> None:
    verify_table(deal.table, len(deal.codes))
    require(all(code in BIT for code in deal.codes[deal.is_puzzle :]))


def verify_standings(rows: Iterable[Standing]) -> None:
    require(
        all(
            abs(row.skill) < GREATEST_SKILL
            and 0 < row.uncertainty < GREATEST_SKILL
            and 0 <= row.wins < GREATEST_COUNT
            and 0 <= row.games < GREATEST_COUNT
            for row in rows
        )
    )
