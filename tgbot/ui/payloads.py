"""Typed payloads for the last field of a button's data. Move drafts are in `rules/drafts.py`."""

from dataclasses import dataclass
from typing import Self

from tgbot.rules.player import Level
from tgbot.rules.refusal import Reason, Refusal


class SettingChoice:
    """The base of payloads whose buttons only edit their own card, and so may be tapped often."""


@dataclass(frozen=True, slots=True)
class Page:
    number: int

    def encode(self) -> str:
        return str(self.number)

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(whole_number(detail))


@dataclass(frozen=True, slots=True)
class Owner:
    """The user who may use a card, since anyone in a group can tap it. 0 means anyone."""

    user_id: int

    def encode(self) -> str:
        return str(self.user_id)

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(whole_number(detail))


@dataclass(frozen=True, slots=True)
class Unfolding(SettingChoice):
    """Whether a card should expand a section that starts collapsed, such as a lobby's options."""

    shown: bool

    def encode(self) -> str:
        return "show" if self.shown else ""

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(bool(detail))


@dataclass(frozen=True, slots=True)
class LevelChoice:
    level: Level

    def encode(self) -> str:
        return self.level.value

    @classmethod
    def decode(cls, detail: str) -> Self:
        require(detail in tuple(Level))
        return cls(Level(detail))


@dataclass(frozen=True, slots=True)
class OptionChoice(SettingChoice):
    """An option and its chosen value. `rules/options.py` lists the valid names and words."""

    name: str
    word: str

    def encode(self) -> str:
        return f"{self.name}.{self.word}"

    @classmethod
    def decode(cls, detail: str) -> Self:
        name, _, word = detail.partition(".")
        return cls(name, word)


@dataclass(frozen=True, slots=True)
class Switch(SettingChoice):
    on: bool

    def encode(self) -> str:
        return "on" if self.on else "off"

    @classmethod
    def decode(cls, detail: str) -> Self:
        require(detail in ("on", "off"))
        return cls(detail == "on")


def whole_number(text: str) -> int:
    require(text.isascii() and text.isdigit())
    return int(text)


def require(is_well_formed: bool) -> None:
    if not is_well_formed:
        raise Refusal(Reason.MALFORMED)
