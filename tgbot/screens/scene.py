"""Everything a screen may know about one game."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from tgbot.rules.clock import QuietHours
from tgbot.rules.lobby import Options
from tgbot.rules.mascots import MASCOTS
from tgbot.rules.modes import Mode, Traits, traits_of
from tgbot.rules.player import SAFE, Player
from tgbot.rules.rating import Unrated
from tgbot.rules.view import View
from tgbot.screens.drafts import MOVE_ACTIONS
from tgbot.screens.language import Language, quoted
from tgbot.screens.names import shown_name, told_apart
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import day_name


@dataclass(frozen=True, slots=True)
class Heading:
    """What names a game, begun or not."""

    id: str
    mascot: str
    group_title: str
    """Empty in the group itself, and for a game without one."""
    bot_username: str
    day: date | None = None
    """Of a daily code, which is named by that."""
    round: int = 0
    """Of a tournament."""

    def label(self, t: Language) -> str:
        if self.day:
            return t("daily.label", date=day_name(t, self.day))
        return t("game.label", icon=MASCOTS[self.mascot], mascot=t(f"mascot.{self.mascot}"))

    def title(self, t: Language) -> str:
        title = f"<b>{self.label(t)}</b>"
        if self.round:
            title += f" · {t('tournament.round', round=self.round)}"
        return f"{title} · {quoted(self.group_title)}" if self.group_title else title

    def link(self, action: Action) -> str:
        return Tap(action, self.id).link(self.bot_username)


@dataclass(frozen=True, slots=True)
class Scene:
    heading: Heading
    players: tuple[Player, ...]
    view: View
    options: Options
    rated: bool
    lesson: bool
    deadline: float
    quiet: QuietHours
    now: float
    mode: Mode | None = None
    """If it is left out, `rated` and `lesson` imply it."""
    edits: int = 0
    hinted: tuple[int, ...] = ()
    """The places in the history of the moves that had a hint."""
    unrated: Unrated | None = None
    own_zone: str = ""
    """The time zone that the reader chose for themself, if any."""
    cancelled_by: tuple[Player, ...] = ()
    predicted_by: tuple[str, ...] = ()
    """Once it has a winner: the names of the spectators who foresaw that."""
    for_spectator: bool = False
    """The view is everyone's, but one person reads it."""
    ephemeral: bool = False
    """It is shown in the group, to one member."""
    tournament: str = ""
    duels_won: tuple[int, ...] = ()
    """Once a duel is over: each seat's wins against the other."""
    rating: int | None = None
    """The reader's points on the bot-wide table, if this game changed them."""
    voters: tuple[int, ...] = ()
    """The seats that want to cancel it."""
    par: int = 0
    """Of a daily code, once the try has ended."""
    left_out: tuple[int, ...] = ()
    """Once it has been rated: the seats that were not."""

    @property
    def traits(self) -> Traits:
        implied = Mode.LESSON if self.lesson else Mode.GROUP if self.rated else Mode.PRIVATE
        return traits_of(self.mode or implied, self.players)

    def tap(self, action: Action, detail: str = "") -> Tap:
        edits = self.edits if action in MOVE_ACTIONS else 0
        return Tap(action, self.heading.id, self.view.turn_number, detail, edits)

    def name(self, t: Language, seat: int) -> str:
        return player_name(t, self.players[seat], self.players)

    def mention(self, t: Language, seat: int) -> str:
        shown = player_name if self.traits.among_strangers else mention
        return shown(t, self.players[seat], self.players)


def player_name(t: Language, player: Player, company: tuple[Player, ...] = ()) -> str:
    """A player's name, numbered if someone else in the company has one that looks the same."""
    if not player.id:
        return t("player.forgotten")
    return _names_of(t, company).get(player.id) or _own_name(t, player)


@lru_cache(maxsize=1024)
def _names_of(t: Language, company: tuple[Player, ...]) -> dict[int, str]:
    # By id, so that the numbers outlast the deal and every rematch.
    known = sorted((player for player in company if player.id), key=lambda player: abs(player.id))
    names = told_apart(t, [_own_name(t, player) for player in known])
    return {player.id: name for player, name in zip(known, names, strict=True)}


def _own_name(t: Language, player: Player) -> str:
    if player.level:
        return t("player.computer", level=t(f"level.{player.level}"))
    return t("player.safe") if player == SAFE else shown_name(t, player.name)


def mention(t: Language, player: Player, company: tuple[Player, ...] = ()) -> str:
    name = player_name(t, player, company)
    return f'<a href="tg://user?id={player.id}">{name}</a>' if player.is_user else name
