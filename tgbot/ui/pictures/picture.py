"""The description of a picture: small enough to wait in the outbox."""

from dataclasses import dataclass
from enum import StrEnum, auto


class PictureKind(StrEnum):
    TABLE = auto()
    HAND = auto()
    RESULT = auto()
    CHART = auto()
    PODIUM = auto()
    RIDDLE = auto()
    BARS = auto()


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    numbers: tuple[int, ...]
    marked: bool = False


@dataclass(frozen=True, slots=True)
class Picture:
    kind: PictureKind
    language: str
    title: str
    rows: tuple[Row, ...]

    @property
    def repeats(self) -> bool:
        """Whether other games can show an identical picture, so its upload is worth caching."""
        return self.kind in (PictureKind.TABLE, PictureKind.HAND)
