"""The types of what buttons carry in their last field. The wizards' are in `drafts.py`."""

from dataclasses import dataclass
from typing import ClassVar, Self

from tgbot.languages import LANGUAGES
from tgbot.rules.challenge import Offer
from tgbot.rules.clock import HOURS
from tgbot.rules.group_news import GroupNews
from tgbot.rules.matchmaking import Pace
from tgbot.rules.player import Level
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.taps import Action


@dataclass(frozen=True, slots=True)
class Page:
    actions: ClassVar = (Action.BOARD_PAGE, Action.STANDINGS)
    number: int

    def encode(self) -> str:
        return str(self.number)

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(_number(detail))


@dataclass(frozen=True, slots=True)
class Owner:
    """Whose confirm card this is, since anyone in a group can tap it. 0 is anyone's."""

    actions: ClassVar = (
        Action.RESIGN_CONFIRMED,
        Action.FORGET_CONFIRMED,
        Action.WITHDRAW_CONFIRMED,
        Action.DISMISS,
    )
    user_id: int

    def encode(self) -> str:
        return str(self.user_id)

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(_number(detail))


@dataclass(frozen=True, slots=True)
class Unfolding:
    """Whether a lobby's or a tournament's card is to show a part that is folded at first."""

    actions: ClassVar = (Action.LOBBY_OPTIONS, Action.LOBBY_COMPUTERS, Action.TOURNAMENT_OPTIONS)
    shown: bool

    def encode(self) -> str:
        return "show" if self.shown else ""

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(bool(detail))


@dataclass(frozen=True, slots=True)
class LevelChoice:
    actions: ClassVar = (Action.SOLO, Action.ADD_COMPUTER)
    level: Level

    def encode(self) -> str:
        return self.level.value

    @classmethod
    def decode(cls, detail: str) -> Self:
        _require(detail in tuple(Level))
        return cls(Level(detail))


@dataclass(frozen=True, slots=True)
class OptionChoice:
    """The table of options says which names and words there are."""

    actions: ClassVar = (Action.SET_OPTION, Action.SET_DEFAULT, Action.SET_TOURNAMENT_OPTION)
    name: str
    word: str

    def encode(self) -> str:
        return f"{self.name}.{self.word}"

    @classmethod
    def decode(cls, detail: str) -> Self:
        name, _, word = detail.partition(".")
        return cls(name, word)


@dataclass(frozen=True, slots=True)
class QuietChoice:
    """The hours chosen so far."""

    actions: ClassVar = (Action.QUIET_HOURS,)
    start: int | None = None
    end: int | None = None

    def encode(self) -> str:
        return ".".join(str(hour) for hour in (self.start, self.end) if hour is not None)

    @classmethod
    def decode(cls, detail: str) -> Self:
        hours = [_number(hour) for hour in detail.split(".")] if detail else []
        _require(len(hours) <= 2 and all(hour in HOURS for hour in hours))
        return cls(*hours)


@dataclass(frozen=True, slots=True)
class ZoneChoice:
    actions: ClassVar = (Action.ZONE,)
    zone: str = ""
    """Empty asks for the list."""

    def encode(self) -> str:
        return self.zone

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(detail)


@dataclass(frozen=True, slots=True)
class LanguageChoice:
    actions: ClassVar = (Action.LANGUAGE,)
    code: str = ""
    """Empty asks for the list."""

    def encode(self) -> str:
        return self.code

    @classmethod
    def decode(cls, detail: str) -> Self:
        _require(not detail or detail in LANGUAGES)
        return cls(detail)


@dataclass(frozen=True, slots=True)
class PeriodChoice:
    actions: ClassVar = (Action.TOP,)
    all_time: bool | None = None
    """None opens the table afresh, at this month."""

    def encode(self) -> str:
        return {None: "", True: "all", False: "month"}[self.all_time]

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(detail == "all" if detail else None)


@dataclass(frozen=True, slots=True)
class MenuRequest:
    actions: ClassVar = (Action.SETTINGS,)
    going_back: bool = False

    def encode(self) -> str:
        return "back" if self.going_back else ""

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(bool(detail))


@dataclass(frozen=True, slots=True)
class NewsChoice:
    actions: ClassVar = (Action.SET_NEWS,)
    news: GroupNews

    def encode(self) -> str:
        return self.news.value

    @classmethod
    def decode(cls, detail: str) -> Self:
        _require(detail in tuple(GroupNews))
        return cls(GroupNews(detail))


@dataclass(frozen=True, slots=True)
class Winner:
    """As a spectator predicts."""

    actions: ClassVar = (Action.PREDICT, Action.PREDICT_CONFIRMED)
    seat: int

    def encode(self) -> str:
        return str(self.seat)

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(_number(detail))


@dataclass(frozen=True, slots=True)
class Switch:
    actions: ClassVar = (Action.NUDGE, Action.SET_MORNINGS, Action.LADDER)
    on: bool

    def encode(self) -> str:
        return "on" if self.on else "off"

    @classmethod
    def decode(cls, detail: str) -> Self:
        _require(detail in ("on", "off"))
        return cls(detail == "on")


@dataclass(frozen=True, slots=True)
class PaceChoice:
    actions: ClassVar = (Action.SEEK,)
    pace: Pace

    def encode(self) -> str:
        return self.pace.value

    @classmethod
    def decode(cls, detail: str) -> Self:
        _require(detail in tuple(Pace))
        return cls(Pace(detail))


@dataclass(frozen=True, slots=True)
class ChallengeOffer:
    actions: ClassVar = (Action.ACCEPT,)
    offer: Offer

    def encode(self) -> str:
        return ".".join(map(str, self.offer))

    @classmethod
    def decode(cls, detail: str) -> Self:
        _require(detail.count(".") == len(Offer._fields) - 1)
        challenger, day, seal = detail.split(".")
        return cls(Offer(_number(challenger), _number(day), seal))


def _number(text: str) -> int:
    _require(text.isascii() and text.isdigit())
    return int(text)


def _require(is_well_formed: bool) -> None:
    if not is_well_formed:
        raise Refusal(Reason.MALFORMED)
