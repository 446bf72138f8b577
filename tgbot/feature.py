"""What a feature declares. Each has one `Feature` value, in its `feature.py`."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from tgbot.chat.commands import Command
    from tgbot.chat.context import UpdateContext
    from tgbot.chat.events import Event
    from tgbot.chat.profiles import Group, User
    from tgbot.chat.routing import Handler, Step
    from tgbot.chat.unit_of_work import UnitOfWork
    from tgbot.games.documents.match import Match
    from tgbot.games.screens.scene import ModeScreens
    from tgbot.store.documents import Document
    from tgbot.store.leaderboards import Leaderboard
    from tgbot.store.search import Wanted
    from tgbot.store.timers import Timer
    from tgbot.ui.taps import ButtonAction, Tap

    Override = Callable[[Step, UpdateContext, Tap], Awaitable[object]]

D = TypeVar("D", bound="Document")
E = TypeVar("E", bound="Event")


@dataclass(frozen=True, slots=True)
class Subscriber(Generic[E]):
    event: type[E]
    handle: Callable[[UnitOfWork, E], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Stored(Generic[D]):
    """A kind of document, and how `tgbot check` mends one."""

    kind: type[D]
    timers: Callable[[UnitOfWork, D], Iterable[tuple[Timer, float]]] | None = None
    """The timers that it must have, each with the moment to set it for if it is missing."""
    repair: Callable[[UnitOfWork, D], Awaitable[list[str]]] | None = None
    """Mends its broken references, and returns a line on each."""


@dataclass(frozen=True, slots=True)
class Forgets(Generic[D]):
    """How /forgetme takes a user out of one kind of document."""

    kind: type[D]
    remove: Callable[[UnitOfWork, D, Wanted], Awaitable[None]]
    known_ids: Callable[[UnitOfWork, User], Awaitable[Iterable[int | str]]] | None = None
    """The documents that a profile leads to. They are changed at once, and a search finds the rest.

    If the user comes back during that search, those that their new profile leads to are left alone.
    """
    is_short_lived: bool = False
    """If the user comes back during the search, these are left alone: they may well be new."""


@dataclass(frozen=True, slots=True)
class Gate:
    """Sees every update before any handler does."""

    admits: Callable[[UpdateContext], Awaitable[bool]]
    """If it returns False, the update is dropped without a reply."""
    keys: Callable[[UnitOfWork, int, int], Iterable[str]] = lambda *_: ()
    """Given a sender and a chat, the keys that it will read. They come in the first round trip."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    gates: Sequence[Gate] = ()
    commands: Sequence[Command] = ()
    steps: Mapping[ButtonAction, Step] = field(default_factory=dict)
    """What handles each action, whether it comes as a button, a command or a deep link."""
    links: Sequence[ButtonAction] = ()
    """The actions that a deep link may run."""
    overrides: Mapping[str, Override] = field(default_factory=dict)
    """By the name of another feature's action: what runs instead, given the original step."""
    typed: Sequence[Callable[[UpdateContext], Awaitable[bool]]] = ()
    """Each is offered a text or a /guess before it is read as a move, and says if it took it."""
    handlers: Sequence[Callable[[], list[Handler]]] = ()
    """Each makes handlers that come before the steps, such as a wizard."""
    inline_handlers: Sequence[Callable[[], list[Handler]]] = ()
    """The same for inline mode. An update from there reaches no other handler."""
    subscribers: Sequence[Subscriber[Any]] = ()
    timers: Mapping[str, Callable[[UnitOfWork, str, float], Awaitable[None]]] = field(
        default_factory=dict
    )
    """By kind of timer. A handler is given the timer's subject and the moment it was set for."""
    stored: Sequence[Stored[Any]] = ()
    forgets: Sequence[Forgets[Any]] = ()
    leaderboards: Sequence[Callable[[UnitOfWork, Group], Awaitable[list[Leaderboard[Any]]]]] = ()
    """Each lists those that a group can still be shown, for renames, /forgetme and repairs."""
    screens: Mapping[type[Match], Callable[[Any], ModeScreens]] = field(default_factory=dict)
    """By mode: given a game, what its screens show differently."""

    @cached_property
    def documents(self) -> dict[str, type[Document]]:
        """By the first part of their keys. Of a class and its subclass, the class."""
        return {each.kind.kind: each.kind for each in reversed(self.stored)}


def combine(*features: Feature) -> Feature:
    """All of them as one. Earlier ones hear of events first, and their overrides run first."""
    steps = {action: step for each in features for action, step in each.steps.items()}
    for feature in reversed(features):
        for action in (action for action in steps if action in feature.overrides):
            steps[action] = partial(feature.overrides[action], steps[action])
    return Feature(
        commands=sorted((x for each in features for x in each.commands), key=lambda x: x.place),
        gates=[x for each in features for x in each.gates],
        steps=steps,
        links=[x for each in features for x in each.links],
        typed=[x for each in features for x in each.typed],
        handlers=[x for each in features for x in each.handlers],
        inline_handlers=[x for each in features for x in each.inline_handlers],
        subscribers=[x for each in features for x in each.subscribers],
        timers={kind: x for each in features for kind, x in each.timers.items()},
        stored=[x for each in features for x in each.stored],
        forgets=[x for each in features for x in each.forgets],
        leaderboards=[x for each in features for x in each.leaderboards],
        screens={mode: x for each in features for mode, x in each.screens.items()},
    )
