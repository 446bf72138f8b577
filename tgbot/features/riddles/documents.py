"""What is stored of riddles: each one dealt, a player's record, a group's setting and table."""

from operator import attrgetter

from msgspec import field

from tgbot.chat.profiles import Group, User, Venue
from tgbot.features.riddles.rules.progress import Progress, Solver
from tgbot.features.riddles.rules.riddle import Riddle, RiddleStatus
from tgbot.rules.house_rules import Questions
from tgbot.rules.moves import Ask, Played
from tgbot.rules.record import move_record
from tgbot.store import sanity
from tgbot.store.documents import GAME_LIFETIME, Document, Section
from tgbot.store.leaderboards import MONTH_LIFETIME, Leaderboard
from tgbot.util.months import solar_month


class StoredRiddle(Document, kw_only=True):
    """One player's copy of a riddle, or a group's."""

    kind = "riddle"
    lifetime = GAME_LIFETIME
    exported_with = "riddles"
    is_part_of_play = True

    id: str
    riddle: Riddle
    status: RiddleStatus = RiddleStatus.OPEN
    player: int | None = None
    """Whose it is; or in a group, who solved it."""
    venue: Venue | None = None
    """The rest is for a group's riddle only."""
    posted_at: int = 0
    poster: str = ""
    """The hashed id of whoever posted it, while it is open."""
    answers: int = 0
    shown_at: int = 0
    """When the card was last sent or edited."""

    @property
    def is_open(self) -> bool:
        return self.status is RiddleStatus.OPEN

    def record(self) -> dict[str, object]:
        riddle = self.riddle
        moves = (
            move_record(Played(Ask(0, 0, clue.question), clue.answer)) for clue in riddle.clues
        )
        return {
            "chat": self.venue.chat if self.venue else None,
            "player": self.player,
            "level": riddle.level,
            "table": list(riddle.table),
            "code": list(riddle.code),
            "clues": [
                {k: v for k, v in move.items() if k not in ("player", "target")} for move in moves
            ],
            "status": self.status,
        }

    def verify(self) -> None:
        table = self.riddle.table
        sanity.verify_table(table, seats=2)
        sanity.verify_moments(self.posted_at, self.shown_at)
        sanity.require(
            all(c.question.reference.is_legal(table, Questions.TABLE) for c in self.riddle.clues)
        )
        sanity.require(self.riddle.code)


class RiddlePlayer(Section):
    stored_in = User.kind

    unanswered: tuple[str, ...] = field(default=(), name="open_riddles")
    """The ids of their open riddles, the one shown last first."""
    progress: Progress = field(default=Progress(), name="riddles")


class GroupRiddles(Section):
    stored_in = Group.kind

    latest: str = field(default="", name="riddle")
    are_off: bool = field(default=False, name="riddles_off")


def solvers_of(group: Group, now: float) -> Leaderboard[Solver]:
    month, score = str(solar_month(group.quiet.local(now).date())), attrgetter("solved")
    return Leaderboard(
        "riddles", group.lane, month, Solver, score, MONTH_LIFETIME, is_on_a_card=True
    )
