"""What is stored, each as one JSON value that carries its format version."""

from datetime import date
from functools import cache, lru_cache
from typing import Any, ClassVar, Self, cast

import msgspec
from msgspec import Struct

from tgbot.rules.cards import MAX_PLAYERS
from tgbot.rules.clock import DAY, QuietHours
from tgbot.rules.daily import SHARED_CODE_PAR, Streak
from tgbot.rules.deal import Deal
from tgbot.rules.game import Game, Status, apply, cancel
from tgbot.rules.group_news import GroupNews
from tgbot.rules.lobby import Lobby, Options
from tgbot.rules.mascots import MASCOTS
from tgbot.rules.modes import Mode, Traits, ordinary_mode, traits_of
from tgbot.rules.moves import Move
from tgbot.rules.player import FORGOTTEN, Player
from tgbot.rules.predictions import Prediction, Predictor
from tgbot.rules.rating import Unrated
from tgbot.rules.refusal import Refusal
from tgbot.rules.scores import ForgottenPlayer, Standing, Stats
from tgbot.store import packing, plausibility
from tgbot.store.database import FORMAT, UnreadableData
from tgbot.store.migrations import up_to_date
from tgbot.store.notation import read_move, write_move

GAME_LIFETIME = 180 * DAY
PROFILE_LIFETIME = 730 * DAY
TRY_LIFETIME = 30 * DAY
"""Of a try at a daily code, of which there are far more than of games."""


class _Versioned(Struct):
    format: int


class Document(Struct, kw_only=True):
    """A value under one key. Any earlier format is read; the present one is written."""

    kind: ClassVar[str]
    lifetime: ClassVar[int]
    """Seconds that it is kept after its last change."""
    seldom_set: ClassVar[tuple[str, ...]] = ()
    """Fields that are not written while they hold their defaults, to save Redis's memory."""

    id: int | str
    format: int = FORMAT

    @classmethod
    def key_of(cls, document_id: int | str) -> str:
        return f"{cls.kind}:{document_id}"

    @property
    def key(self) -> str:
        return self.key_of(self.id)

    @property
    def kept_for(self) -> int:
        return self.lifetime

    @property
    def has_fixed_expiry(self) -> bool:
        """A change does not put it off."""
        return False

    @classmethod
    def decode(cls, key: str, stored: bytes) -> Self:
        try:
            version = msgspec.json.decode(stored, type=_Versioned).format
            document = cls._from_json(up_to_date(cls.kind, key, stored, version))
            document.verify()
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError, Refusal):
            raise UnreadableData(key) from None
        document.format = FORMAT
        return document

    @classmethod
    def _from_json(cls, text: bytes) -> Self:
        return msgspec.json.decode(text, type=cls)

    def encode(self) -> bytes:
        self.format = FORMAT
        return msgspec.json.encode(self._fields())

    def _fields(self) -> dict[str, Any]:
        fields = msgspec.structs.asdict(self)
        for name, default in _defaults(type(self), self.seldom_set):
            if fields[name] == default:
                del fields[name]
        return fields

    def verify(self) -> None:
        """Raise if the fields, though well typed, make no sense together."""


@cache
def _defaults(kind: type[Document], names: tuple[str, ...]) -> list[tuple[str, object]]:
    return [
        (field.name, field.default_factory() if callable(field.default_factory) else field.default)
        for field in msgspec.structs.fields(kind)
        if field.name in names
    ]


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


class Sitting(Document, kw_only=True):
    """A game, begun or not."""

    lifetime = GAME_LIFETIME

    id: str
    mascot: str
    venue: Venue | None

    def verify(self) -> None:
        plausibility.require(self.mascot in MASCOTS)


class OpenLobby(Sitting, kw_only=True):
    kind = "lobby"

    lobby: Lobby
    options_shown: bool = False
    """Its card is unfolded, with a button for every choice."""
    computers_shown: bool = False
    departures: int = 0

    def verify(self) -> None:
        super().verify()
        plausibility.verify_options(self.lobby.options)
        plausibility.require(len(self.lobby.players) <= MAX_PLAYERS)


class Match(Sitting, kw_only=True, dict=True):
    """A game that has begun, with its players and its clock. Once it has ended, it is packed."""

    kind = "game"
    seldom_set = (
        "cancel_offered", "cancelled_by", "cancel_proposals", "left_group", "rematch_offers",
        "hinted", "unrated", "moves_when_shut_out", "board_at", "turn_cards", "predictions",
        "panels", "day", "tournament", "round", "inline_card", "duels_won", "ratings", "par",
        "charged", "forgotten_seats", "watchers", "resign_cards", "edits",
    )  # fmt: skip

    players: tuple[Player, ...]
    options: Options
    deal: Deal
    mode: Mode = cast(Mode, None)
    """Every stored game has one. If a caller names none, the other fields imply it."""
    moves: list[str] = []
    cancelled: bool = False
    lesson: bool = False
    """For callers that name no mode. Read `mode` or `traits` instead."""
    adrift: bool = False
    """The group cannot be reached, so the game is announced in private chats, and tried there."""
    moves_when_shut_out: int | None = None
    """If Telegram reported it, so that the group missed nothing before."""
    cancel_votes: list[int] = []
    cancel_offered: bool = False
    """Cards that offer to cancel the game are out, whether or not anyone has agreed."""
    resign_cards: list[int] = []
    """The seats whose card for resigning stands in its group."""
    cancelled_by: tuple[Player, ...] = ()
    cancel_proposals: int = 0
    """In this turn."""
    left_group: list[int] = []
    """Players whom a rematch need not wait for."""
    rematch: str = ""
    rematch_offers: int = 0
    edits: int = 0
    """Changes whenever a typed move is edited. A half-made move from before is out of date."""
    hinted: list[int] = []
    """The places in the history of the moves, made or still to come, that had a hint."""
    unrated: Unrated | None = None
    """Why its result did not count, though its mode is rated."""
    board_at: int = 0
    """When its live board was last posted."""
    turn_cards: list[str] = []
    """The names of the group's cards that go when this turn ends."""
    panels: list[int] = []
    """The seats of those who have opened it in an ephemeral message."""
    watchers: list[int] = []
    """The ids of the latest spectators to have done so."""
    predictions: dict[int, Prediction] = {}
    """By spectator. Nobody else may learn of one while the game runs."""
    day: date | None = None
    """Of a daily code."""
    par: int = SHARED_CODE_PAR
    """Of a daily code. It says something about the code, so it is secret until the try ends."""
    charged: list[int] = []
    """The seats that left before their first move, with no free exit left that day."""
    forgotten_seats: dict[int, ForgottenPlayer] = {}
    """Until it ends: what its rating needs to know of players who have used /forgetme."""
    tournament: str = ""
    round: int = 0
    inline_card: str = ""
    """The id of the inline message that began it, and that follows it."""
    duels_won: tuple[int, ...] = ()
    """Once a duel has been played out: each seat's wins against the other, this one included."""
    ratings: tuple[int, ...] = ()
    """Each seat's points on the bot-wide table, if this game changed them."""

    quiet: QuietHours = QuietHours()
    deadline: int = 0
    reminder: int | None = None
    lost: int = 0
    """The bot's total outage time when the two moments above were worked out."""

    def __post_init__(self) -> None:
        if self.lesson:
            self.mode = Mode.LESSON
        elif self.mode is None:
            self.mode = ordinary_mode(self.players, in_group=self.venue is not None)
        self.lesson = self.mode is Mode.LESSON

    @property
    def game(self) -> Game:
        game = _replay(self.deal, tuple(self.moves))
        return cancel(game) if self.cancelled else game

    @property
    def kept_for(self) -> int:
        return TRY_LIFETIME if self.day else self.lifetime

    @property
    def traits(self) -> Traits:
        return traits_of(self.mode, self.players)

    @property
    def rated(self) -> bool:
        return self.traits.rated and not self.unrated

    def seat_of(self, user_id: int) -> int | None:
        return next((s for s, player in enumerate(self.players) if player.id == user_id), None)

    def make_anonymous(self, user_id: int) -> None:
        self.players = tuple(FORGOTTEN if p.id == user_id else p for p in self.players)
        self.cancelled_by = tuple(FORGOTTEN if p.id == user_id else p for p in self.cancelled_by)
        self.left_group = [leaver for leaver in self.left_group if leaver != user_id]
        self.predictions.pop(user_id, None)
        self.watchers = [watcher for watcher in self.watchers if watcher != user_id]

    def play(self, move: Move) -> None:
        apply(self.game, move)
        if move.player != self.game.turn and len(self.moves) in self.hinted:
            self.hinted[-1] += 1  # A resignation out of turn takes the hinted move's place.
        self.moves.append(write_move(move))

    def verify(self) -> None:
        super().verify()
        plausibility.verify_quiet(self.quiet)
        plausibility.verify_options(self.options)
        plausibility.verify_moments(self.deadline, self.reminder or 0, self.board_at, self.lost)
        seats = len(self.game.deal.codes)
        plausibility.require(len(self.players) == seats and bool(self.day) == self.deal.is_puzzle)
        plausibility.require({len(self.duels_won), len(self.ratings)} <= {0, seats})
        plausibility.require((self.mode is Mode.DAILY) == bool(self.day))
        plausibility.verify_places(
            [*self.panels, *(p.winner for p in self.predictions.values())], seats
        )

    @property
    def has_fixed_expiry(self) -> bool:
        return "had_ended_when_read" in self.__dict__

    @classmethod
    def _from_json(cls, text: bytes) -> Self:
        fields = packing.unpacked(text)
        match = msgspec.convert(fields, cls, str_keys=True) if fields else super()._from_json(text)
        if match.game.status is not Status.RUNNING:
            match.__dict__["had_ended_when_read"] = True
        return match

    def _fields(self) -> dict[str, Any]:
        fields = super()._fields()
        if self.game.status is Status.RUNNING:
            return fields
        for name, default in _defaults(Match, packing.LEFT_OUT_IF_DEFAULT):
            if fields[name] == default:
                del fields[name]
        return packing.packed(msgspec.to_builtins(fields, str_keys=True))


@lru_cache(maxsize=2048)
def _replay(deal: Deal, moves: tuple[str, ...]) -> Game:
    """Recursive, so that a game in play costs one step a move rather than a whole replay."""
    if moves:
        return apply(_replay(deal, moves[:-1]), read_move(moves[-1]))
    plausibility.verify_deal(deal)
    return Game(deal)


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
    seldom_set = (
        "chose_language", "quiet", "chose_zone", "invited_to", "asked_about", "username",
        "daily_day", "daily_try", "daily_streak", "daily_groups", "nudges_since", "standing",
        "on_ladder", "has_met_enough", "rated_on", "challenge_key",
    )  # fmt: skip

    name: str = ""
    username: str = ""
    reachable: bool = False
    """They have opened the private chat and have not blocked the bot since."""
    lesson_offered: bool = False
    stats: Stats = Stats()
    rated_in: list[int] = []
    """The groups whose tables, tournament or cards may name them."""
    chose_language: bool = False
    quiet: QuietHours = QuietHours()
    chose_zone: bool = False
    invited_to: list[str] = []
    """The latest rematches that were offered to them. Most are long closed."""
    asked_about: str | None = None
    """While a private confirm card or a settings step awaits them: what it is about."""
    daily_day: date | None = None
    daily_try: str = ""
    """Their latest, which is for that day."""
    daily_streak: Streak = Streak()
    daily_groups: list[tuple[date, int]] = []
    """The groups by whose cards they came to a day's code that they have yet to finish."""
    nudges_since: date | None = None
    """While they want a daily nudge: the day that they asked for it, or last played."""
    standing: Standing | None = None
    """Their rating against strangers."""
    rated_on: date | None = None
    """The day of the last game that changed it. Format 2 did not note that."""
    on_ladder: bool = False
    """They have agreed to be shown on the bot-wide table."""
    has_met_enough: bool = False
    """They have had rated games against enough different strangers to be listed there."""
    challenge_key: str = ""
    """It signs their challenge cards."""

    def verify(self) -> None:
        plausibility.verify_quiet(self.quiet)
        plausibility.verify_standings(filter(None, [self.standing]))
        plausibility.verify_counts(self.stats.games, self.stats.wins, self.stats.questions_in_wins)

    @property
    def own_zone(self) -> str:
        """Empty unless they chose it."""
        return self.quiet.zone if self.chose_zone else ""


class Group(Profile, kw_only=True):
    kind = "group"
    seldom_set = (
        "shut_out",
        "welcomed_at",
        "welcomed_for",
        "unposted",
        "owed_welcome",
        "news",
        "closed_lobby",
        "mornings_since",
        "daily_thread",
        "tournament",
        "openers",
    )

    defaults: Options | None = None
    news: GroupNews = GroupNews.BOARD
    quiet: QuietHours = QuietHours()
    shut_out: bool = False
    """When last known, the bot could not write there."""
    unposted: list[str] = []
    """The latest games whose results it turned away."""
    closed_lobby: str = ""
    """The last that closed without a game."""
    owed_welcome: bool = False
    """The bot was removed, or its welcome was refused."""
    welcomed_at: int = 0
    welcomed_for: list[str] = []
    """The signs of being added that the last welcome answered."""
    mornings_since: date | None = None
    """While it wants the daily card each morning: the day that it asked, or last played."""
    daily_thread: int | None = None
    """The topic of those cards."""
    tournament: str = ""
    """The open one, or else the last."""
    openers: dict[str, str] = {}
    """The alias of whoever opened each of its lobbies and running games."""
    moved_to: int | None = None
    moved_from: int | None = None

    def verify(self) -> None:
        plausibility.verify_quiet(self.quiet)
        plausibility.verify_options(self.defaults or Options())
        plausibility.require(self.moved_to != self.id)

    def drop_game(self, game_id: str) -> None:
        super().drop_game(game_id)
        self.openers = {each: alias for each, alias in self.openers.items() if each in self.games}

    @property
    def lane(self) -> int:
        """A supergroup keeps the one it had as a group, so that its letters stay in order."""
        return self.moved_from or self.id


class Scores(Document, kw_only=True):
    """A group's tables of ratings and of predictions, by user id."""

    kind = "scores"
    lifetime = PROFILE_LIFETIME
    seldom_set = ("predictors", "predictors_this_month")

    id: int
    all_time: dict[int, Standing] = {}
    month: int = 0
    this_month: dict[int, Standing] = {}
    month_zone: str = ""
    """The group's zone before it changed this month. The month must end there too."""
    day: str = ""
    today: list[list[int]] = []
    """The players of each game that format 2 rated on that day, as sorted ids."""
    predictors: dict[int, Predictor] = {}
    predictors_this_month: dict[int, Predictor] = {}

    def verify(self) -> None:
        plausibility.verify_standings([*self.all_time.values(), *self.this_month.values()])
        if self.month:
            plausibility.verify_month(self.month)
        if self.month_zone:
            plausibility.verify_quiet(QuietHours(zone=self.month_zone))
