"""Documents: values that are stored as JSON, one to a key, each with its format version."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct

from tgbot.rules.clock import DAY
from tgbot.rules.refusal import Refusal
from tgbot.store.database import FORMAT, UnreadableData
from tgbot.store.migrations import Fields, Migrations, up_to_date

GAME_LIFETIME = 180 * DAY
PROFILE_LIFETIME = 730 * DAY

_SECTIONS: defaultdict[str, list[type["Section"]]] = defaultdict(list)
_DAMAGE = (ValueError, LookupError, TypeError, OverflowError, RecursionError, Refusal)
_top_level = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


class _Versioned(Struct):
    format: int


class Document(Struct, kw_only=True):
    """The base class of stored values. It reads any earlier format and writes the current one.

    A field that holds its default is not stored, so changing a default changes the format.
    """

    kind: ClassVar[str]
    """The first part of the document's key."""
    lifetime: ClassVar[int]
    """Seconds that the document is kept after its last change."""
    migrations: ClassVar[Migrations] = {}
    is_part_of_play: ClassVar[bool] = False
    """A group request that changes such a document is exempt from the cap on queued replies."""

    exported_with: ClassVar[str] = ""
    """The list of `tgbot export` that holds its `record`, if any does."""

    id: int | str
    sections: dict[Any, Any] = {}
    """The document's sections, by class. Read one with `Section.of`."""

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
        """Whether saving the document keeps its expiry instead of renewing it."""
        return False

    @classmethod
    def decode(cls, key: str, stored: bytes) -> Self:
        try:
            stored = cls._expanded(stored)
            version = msgspec.json.decode(stored, type=_Versioned).format
            text = up_to_date(cls.migrations, key, stored, version)
            document = cls._from_json(text)
            document.sections = {
                section: msgspec.json.decode(text, type=section)
                for section in _sections_holding(cls.kind, tuple(_top_level(text)))
            }
            document.verify()
            for section in document.sections.values():
                section.verify(document)
        except _DAMAGE:
            raise UnreadableData(key) from None
        return document

    @classmethod
    def _expanded(cls, stored: bytes) -> bytes:
        """The stored bytes as plain JSON. Overridden by a subclass whose `encode` compresses."""
        return stored

    @classmethod
    def _from_json(cls, text: bytes) -> Self:
        return msgspec.json.decode(text, type=cls)

    def encode(self) -> bytes:
        return msgspec.json.encode(self.stored_fields())

    def stored_fields(self) -> Fields:
        return {"format": FORMAT} | {
            stored_name: value
            for part in (self, *self.sections.values())
            for name, stored_name, default in _fields_of(part.__class__)
            if (value := getattr(part, name)) != default
        }

    def record(self) -> dict[str, object]:
        """What `tgbot export` prints."""
        raise NotImplementedError

    def verify(self) -> None:
        """Raise `ValueError` if the fields have the right types but make no sense."""


class Section(Struct, kw_only=True):
    """Fields that one part of the bot keeps in a document that it does not own.

    They are stored beside the document's own fields, so their names must differ, and each needs
    a default. To save a change to a section, `put` its document.
    """

    stored_in: ClassVar[str]
    """The `kind` of the document that holds this section."""

    def __init_subclass__(cls) -> None:
        _SECTIONS[cls.stored_in].append(cls)

    @classmethod
    def of(cls, document: Document) -> Self:
        assert document.kind == cls.stored_in
        section: Self | None = document.sections.get(cls)
        if section is None:
            section = document.sections[cls] = cls()
        return section

    def verify(self, document: Any) -> None:
        """Raise `ValueError` if the fields make no sense, like `Document.verify`."""

    def forget(self, user_id: int) -> None:
        """Remove a user. It is called for games only: any other document needs a `Forgets`."""


@lru_cache(maxsize=1024)
def _sections_holding(kind: str, stored_names: tuple[str, ...]) -> list[type[Section]]:
    """The sections that have one of these fields. The others hold only their defaults."""
    return [s for s in _SECTIONS[kind] if any(name in stored_names for _, name, _ in _fields_of(s))]


@cache
def _fields_of(kind: type[Struct]) -> list[tuple[str, str, object]]:
    """Each field's name in Python, its name in JSON, and its default."""
    return [
        (f.name, f.encode_name, f.default_factory() if callable(f.default_factory) else f.default)
        for f in msgspec.structs.fields(kind)
        if f.name != "sections"
    ]
