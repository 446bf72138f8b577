"""The kinds of game, and the one table of how they differ."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from tgbot.rules.player import Player


class Mode(StrEnum):
    GROUP = auto()
    PRIVATE = auto()
    """Among people who came by an invitation, without a group."""
    SOLO = auto()
    """One person against computers, without a group."""
    LESSON = auto()
    DAILY = auto()
    """One person's try at a day's code."""
    TOURNAMENT = auto()
    MATCHED = auto()
    """A duel between two people who asked for any opponent."""


class Sequel(StrEnum):
    """What a game's result offers next."""

    REMATCH = auto()
    FIRST_GAME = auto()
    NOTHING = auto()
    STANDINGS = auto()
    NEW_OPPONENT = auto()


@dataclass(frozen=True, slots=True)
class Traits:
    rated: bool
    hints: bool
    in_statistics: bool
    sequel: Sequel
    practice_with_computers: bool = False
    """A computer at the table makes it unrated, with hints."""
    has_turn_clock: bool = True
    """Without one, its deadline is a fixed moment by which the whole game must be over."""
    misses_turns: bool = True
    """Otherwise it shows no deadline, and is closed in silence after `IDLE_SECONDS`."""
    counts_to_limits: bool = True
    shown_in_group: bool = True
    """If it has a group. Otherwise its news goes to its players, and it is watched on request."""
    among_strangers: bool = False
    """Names never lead to their owners' profiles."""


TRAITS = {
    Mode.GROUP: Traits(
        rated=True,
        hints=False,
        in_statistics=True,
        sequel=Sequel.REMATCH,
        practice_with_computers=True,
    ),
    Mode.PRIVATE: Traits(rated=False, hints=True, in_statistics=True, sequel=Sequel.REMATCH),
    Mode.SOLO: Traits(rated=False, hints=True, in_statistics=True, sequel=Sequel.REMATCH),
    Mode.LESSON: Traits(
        rated=False, hints=True, in_statistics=False, sequel=Sequel.FIRST_GAME, misses_turns=False
    ),
    Mode.DAILY: Traits(
        rated=False,
        hints=False,
        in_statistics=False,
        sequel=Sequel.NOTHING,
        has_turn_clock=False,
        counts_to_limits=False,
    ),
    Mode.TOURNAMENT: Traits(
        rated=True,
        hints=False,
        in_statistics=True,
        sequel=Sequel.STANDINGS,
        counts_to_limits=False,
        shown_in_group=False,
    ),
    Mode.MATCHED: Traits(
        rated=True,
        hints=False,
        in_statistics=True,
        sequel=Sequel.NEW_OPPONENT,
        among_strangers=True,
    ),
}


def traits_of(mode: Mode, players: Collection[Player]) -> Traits:
    traits = TRAITS[mode]
    if traits.practice_with_computers and any(player.level for player in players):
        return replace(traits, rated=False, hints=True)
    return traits


def ordinary_mode(players: Collection[Player], *, in_group: bool) -> Mode:
    """The mode of a game that these players set up for themselves."""
    if in_group:
        return Mode.GROUP
    return Mode.PRIVATE if sum(not player.level for player in players) > 1 else Mode.SOLO
