"""The types of what buttons carry in their last field. The wizards' are in `drafts.py`."""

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
    """Whose confirm card this is, since anyone in a group can tap it. 0 is anyone's."""

    user_id: int

    def encode(self) -> str:
        return str(self.user_id)

    @classmethod
    def decode(cls, detail: str) -> Self:
        return cls(whole_number(detail))


@dataclass(frozen=True, slots=True)
class Unfolding(SettingChoice):
    """Whether a lobby's or a tournament's card is to show a part that is folded at first."""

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
    """The table of options says which names and words there are."""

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
