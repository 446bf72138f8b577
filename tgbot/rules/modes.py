"""How game modes differ. Code checks a game's traits, never the name of its mode."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from tgbot.rules.player import Player


@dataclass(frozen=True, slots=True, kw_only=True)
class Traits:
    rated: bool = False
    hints: bool = False
    in_statistics: bool = True
    has_rematch: bool = False
    """Only for the modes that a lobby deals, since a rematch is a lobby."""
    can_be_cancelled: bool = True
    practice_with_computers: bool = False
    """A computer at the table makes the game unrated, and turns hints on."""
    has_turn_clock: bool = True
    """If false, the deadline is a fixed time by which the whole game must be over."""
    misses_turns: bool = True
    """If false, no deadline is shown, and the game is closed after `IDLE_SECONDS`."""
    has_plans: bool = True
    ends_quietly: bool = False
    """If the bot closes the game unfinished, it edits the last card and sends no new message."""
    counts_to_limits: bool = True
    shown_in_group: bool = False
    """The game's group lists it and gets its announcements. Otherwise each player gets them."""
    among_strangers: bool = False
    """Players' names never link to their profiles."""

    def for_players(self, players: Collection[Player]) -> "Traits":
        if self.practice_with_computers and any(player.level for player in players):
            return replace(self, rated=False, hints=True)
        return self
