"""What is stored about each user and each group. Features add to it with a `Section`."""

from msgspec import Struct, field

from tgbot.rules.clock import QuietHours
from tgbot.rules.group_news import GroupNews
from tgbot.rules.options import Options
from tgbot.store import sanity
from tgbot.store.documents import PROFILE_LIFETIME, Document


class Venue(Struct, frozen=True):
    """The group, and topic, where a game is announced."""

    chat: int
    thread: int | None
    """A forum's topic; or, if negative, the post or comment that its messages reply to."""
    title: str

    @property
    def topic(self) -> int:
        return topic_of(self.thread)


def topic_of(thread: int | None) -> int:
    """0 outside a forum. Comments on a channel's post are part of the group's one chat."""
    return max(thread or 0, 0)


class Profile(Document, kw_only=True):
    """What users and groups have in common."""

    lifetime = PROFILE_LIFETIME

    id: int
    language: str = "fa"
    games: dict[str, str] = {}
    """The mascot of each open lobby and running game, by id."""
    lobbies: dict[int, str] = {}
    """The open lobby of each topic; 0 stands for a chat without topics."""
    last_game: str = ""

    def drop_game(self, game_id: str) -> None:
        self.games.pop(game_id, None)


class User(Profile, kw_only=True):
    kind = "user"

    name: str = ""
    username: str = ""
    reachable: bool = False
    """They have opened the private chat and have not blocked the bot since."""
    listed_in: list[int] = field(default=[], name="rated_in")
    """The groups whose tables, tournament or cards may name them."""
    chose_language: bool = False
    quiet: QuietHours = QuietHours()
    chose_zone: bool = False
    invited_to: list[str] = []
    """The latest rematches that were offered to them. Most are long closed."""
    asked_about: str | None = None
    """While a private confirm card or a settings step awaits them: what it is about."""

    def verify(self) -> None:
        sanity.verify_quiet(self.quiet)

    @property
    def own_zone(self) -> str:
        """Empty unless they chose it."""
        return self.quiet.zone if self.chose_zone else ""


class Group(Profile, kw_only=True):
    kind = "group"

    defaults: Options | None = None
    news: GroupNews = GroupNews.BOARD
    quiet: QuietHours = QuietHours()
    shut_out: bool = False
    """When last known, the bot could not write there."""
    unposted: list[str] = []
    """The latest games whose results it turned away."""
    owed_welcome: bool = False
    """The bot was removed, or its welcome was refused."""
    welcomed_at: int = 0
    welcomed_for: list[str] = []
    """The signs of being added that the last welcome answered."""
    openers: dict[str, str] = {}
    """The alias of whoever opened each of its lobbies and running games."""
    moved_to: int | None = None
    moved_from: int | None = None

    def verify(self) -> None:
        sanity.verify_quiet(self.quiet)
        sanity.verify_options(self.defaults or Options())
        sanity.require(self.moved_to != self.id)

    def drop_game(self, game_id: str) -> None:
        super().drop_game(game_id)
        self.openers = {each: alias for each, alias in self.openers.items() if each in self.games}

    @property
    def lane(self) -> int:
        """A supergroup keeps the one it had as a group, so that its letters stay in order."""
        return self.moved_from or self.id
