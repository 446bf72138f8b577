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
    """A forum topic's id; or, if negative, the post or comment that messages must reply to."""
    title: str

    @property
    def topic(self) -> int:
        return topic_of(self.thread)


def topic_of(thread: int | None) -> int:
    """The forum topic of a thread. 0 outside a forum, including comments on a channel's post."""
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
    """The user has opened the private chat and has not blocked the bot since."""
    listed_in: list[int] = field(default=[], name="rated_in")
    """The groups whose stored data, such as rating tables or cards, may name the user."""
    chose_language: bool = False
    quiet: QuietHours = QuietHours()
    chose_zone: bool = False
    invited_to: list[str] = []
    """The ids of the latest rematch lobbies offered to the user. Most closed long ago."""
    knows_plans: bool = False
    """The user has been told what ⏭ does."""
    asked_about: str | None = None
    """What the confirm card or settings step that is open in private is about; None if none is."""

    def verify(self) -> None:
        sanity.verify_quiet(self.quiet)

    @property
    def own_zone(self) -> str:
        """The time zone that the user chose, or empty if they chose none."""
        return self.quiet.zone if self.chose_zone else ""

    def quiet_in(self, group: "Group | None") -> QuietHours:
        """The user's quiet hours: their own if they have set a zone or hours, else the group's."""
        has_own = self.chose_zone or self.quiet != QuietHours()
        return self.quiet if has_own or group is None else group.quiet


class Group(Profile, kw_only=True):
    kind = "group"

    defaults: Options | None = None
    news: GroupNews = GroupNews.BOARD
    quiet: QuietHours = QuietHours()
    paused_until: int = 0
    """While an admin has paused the group's clocks: when they go on at the latest."""
    shut_out: bool = False
    """The bot could not write in the group, as far as it last knew."""
    unposted: list[str] = []
    """The latest games whose result message the group refused, kept for a retry."""
    owed_welcome: bool = False
    """A welcome is due: the bot was removed, or the group refused the last welcome."""
    welcomed_at: int = 0
    welcomed_for: list[str] = []
    """Each `welcomes.JoinSignal` already seen for the last time that the bot was added."""
    openers: dict[str, str] = {}
    """By game id: the hashed id (`alias_of`) of whoever opened each lobby and running game."""
    moved_to: int | None = None
    moved_from: int | None = None

    def verify(self) -> None:
        sanity.verify_quiet(self.quiet)
        sanity.verify_options(self.defaults or Options())
        sanity.verify_moments(self.paused_until)
        sanity.require(self.moved_to != self.id)

    def drop_game(self, game_id: str) -> None:
        super().drop_game(game_id)
        self.openers = {each: alias for each, alias in self.openers.items() if each in self.games}

    @property
    def lane(self) -> int:
        """The group's outbox lane. A supergroup keeps its old id, so messages stay in order."""
        return self.moved_from or self.id
