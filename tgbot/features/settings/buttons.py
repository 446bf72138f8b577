"""Button actions for settings. Sent buttons never expire, so only add to these."""

from dataclasses import dataclass
from typing import Self

from tgbot.rules.clock import HOURS
from tgbot.rules.group_news import GroupNews
from tgbot.ui.payloads import OptionChoice, SettingChoice, require, whole_number
from tgbot.ui.taps import ButtonAction
from tgbot.util.languages import LANGUAGES
from tgbot.util.zones import REGIONS

PRESETS, ALL_SETTINGS = "presets", "back"
"""The pages of a menu. Buttons already sent name the full page "back"."""


@dataclass(frozen=True, slots=True)
class QuietChoice:
    """The hours chosen so far."""

    start: int | None = None
    end: int | None = None

    def encode(self) -> str:
        return ".".join(str(hour) for hour in (self.start, self.end) if hour is not None)

    @classmethod
    def decode(cls, detail: str) -> Self:
        hours = [whole_number(hour) for hour in detail.split(".")] if detail else []
        require(len(hours) <= 2 and all(hour in HOURS for hour in hours))
        return cls(*hours)


@dataclass(frozen=True, slots=True)
class ZoneChoice:
    zone: str = ""
    """Empty opens the list of zones."""

    def encode(self) -> str:
        return self.zone

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(detail)


@dataclass(frozen=True, slots=True)
class RegionChoice:
    name: str

    def encode(self) -> str:
        return self.name

    @classmethod
    def decode(cls, detail: str) -> Self:
        require(detail in REGIONS)
        return cls(detail)


@dataclass(frozen=True, slots=True)
class LanguageChoice:
    code: str = ""
    """Empty opens the list of languages."""

    def encode(self) -> str:
        return self.code

    @classmethod
    def decode(cls, detail: str) -> Self:
        require(not detail or detail in LANGUAGES)
        return cls(detail)


@dataclass(frozen=True, slots=True)
class MenuRequest:
    page: str = ""
    """Empty sends a new menu. `PRESETS` and `ALL_SETTINGS` replace the tapped message."""

    def encode(self) -> str:
        return self.page

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(detail)


@dataclass(frozen=True, slots=True)
class NewsChoice(SettingChoice):
    news: GroupNews

    def encode(self) -> str:
        return self.news.value

    @classmethod
    def decode(cls, detail: str) -> Self:
        require(detail in tuple(GroupNews))
        return cls(GroupNews(detail))


class SettingsAction(ButtonAction):
    SETTINGS = "settings", MenuRequest
    SET_PRESET = "preset", OptionChoice
    SET_DEFAULT = "default", OptionChoice
    SET_NEWS = "news", NewsChoice
    QUIET_HOURS = "quiet", QuietChoice
    ZONE = "zone", ZoneChoice
    REGION = "region", RegionChoice
    IN_IRAN = "iran"
    LANGUAGE = "language", LanguageChoice
