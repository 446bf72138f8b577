"""Events that let a feature add to a page which another part of the bot shows.

The page's owner emits the event while rendering the page, and subscribers append to its lists.
"""

from dataclasses import dataclass, field

from tgbot.chat.events import Event
from tgbot.chat.profiles import Group, User
from tgbot.games.documents.match import Match
from tgbot.games.screens.scene import Scene
from tgbot.ui.language import Language
from tgbot.ui.screen import Article, Keyboard


@dataclass(frozen=True, slots=True)
class PageEvent(Event):
    t: Language
    notes: list[str] = field(default_factory=list, kw_only=True)
    rows: Keyboard = field(default_factory=list, kw_only=True)


@dataclass(frozen=True, slots=True)
class ResultPage(PageEvent):
    match: Match
    in_group: bool


@dataclass(frozen=True, slots=True)
class PlayerPage(PageEvent):
    """A player's hand as it is dealt, or the message that they have missed a turn."""

    match: Match
    user_id: int
    has_missed: bool


@dataclass(frozen=True, slots=True)
class SpectatorPage(PageEvent):
    match: Match
    scene: Scene
    user_id: int


@dataclass(frozen=True, slots=True)
class StatsPage(PageEvent):
    user: User


@dataclass(frozen=True, slots=True)
class SettingsPage(PageEvent):
    profile: User | Group


@dataclass(frozen=True, slots=True)
class MonthlyTablesPage(PageEvent):
    """A group's card with a table for this month, beside which others can stand."""

    group: Group


@dataclass(frozen=True, slots=True)
class GamesPage(PageEvent):
    """The buttons in `rows` all join the page's last row."""

    user: User


@dataclass(frozen=True, slots=True)
class InlineResults(Event):
    t: Language
    user: User
    articles: list[Article]


@dataclass(frozen=True, slots=True)
class WelcomePage(Event):
    user: User
    games: list[Scene]
    """The page offers the first of these that waits for the user. A subscriber may remove any."""
    done: set[str]
    """The action names of the pages that have nothing new for the user today."""
