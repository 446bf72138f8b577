"""Everything that a screen may know about one game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from tgbot.rules.clock import QuietHours
from tgbot.rules.mascots import MASCOTS
from tgbot.rules.modes import Traits
from tgbot.rules.moves import Played
from tgbot.rules.options import Options
from tgbot.rules.plans import BRANCHES, Drop, Plan, Slot, stamp, view_in
from tgbot.rules.player import Player
from tgbot.rules.rating import Unrated
from tgbot.rules.view import View
from tgbot.ui.language import Language, quoted
from tgbot.ui.names import mention, player_name
from tgbot.ui.screen import Button, Keyboard, Screen
from tgbot.ui.taps import ButtonAction, Tap


class ModeScreens:
    """What a mode shows differently from an ordinary game. A mode overrides what it needs.

    A method that returns None leaves the ordinary text or screen as it is.
    """

    wording: ClassVar[Mapping[str, str]] = {}
    """Catalogue keys to use in place of others. See `Scene.text`."""
    hand_leads_to_turn: ClassVar[bool] = False
    """The hand has a button to the turn card, so no turn card is sent with the deal."""
    announces_result: ClassVar[bool] = False
    """The mode's feature sends the result, so the core does not."""

    def label(self, t: Language) -> str | None:
        """The game's name, in place of the mascot's."""
        return None

    def subtitle(self, t: Language) -> str | None:
        return None

    def summary(self, t: Language) -> str | None:
        """The text in a list of games, in place of the opponents' names."""
        return None

    def hand(self, t: Language, scene: "Scene") -> Screen | None:
        return None

    def turn_card(self, t: Language, scene: "Scene", *, seen_before: bool) -> Screen | None:
        return None

    def after_move(self, t: Language, scene: "Scene") -> Screen | None:
        return None

    def instructions(self, t: Language, scene: "Scene", *, in_brief: bool) -> str | None:
        """What the player should do now: under the turn card, and in brief in a wizard."""
        return None

    def outcome(self, t: Language, scene: "Scene") -> str | None:
        return None

    def result_note(self, t: Language, scene: "Scene") -> str | None:
        """A remark near the end of the result."""
        return None

    def result_keyboard(self, t: Language, scene: "Scene", looking_back: list[Button]) -> Keyboard:
        """The result's buttons. `looking_back` is the row with the review and the history."""
        return [looking_back]

    def player_row(self, t: Language, scene: "Scene") -> list[Button]:
        """Extra buttons on a player's waiting card and notepad."""
        return []

    def group_row(self, t: Language, scene: "Scene") -> list[Button]:
        """An extra row above the buttons that a group sees under a running game."""
        return []


ORDINARY = ModeScreens()


@dataclass(frozen=True, slots=True)
class Heading:
    """What is needed to show the name and title of a game or a lobby."""

    id: str
    mascot: str
    group_title: str
    """Empty in the group itself, and for a game without one."""
    bot_username: str
    screens: ModeScreens = ORDINARY

    def label(self, t: Language) -> str:
        mascot = t(f"mascot.{self.mascot}")
        return self.screens.label(t) or t("game.label", icon=MASCOTS[self.mascot], mascot=mascot)

    def title(self, t: Language) -> str:
        group = self.group_title and quoted(self.group_title)
        return " · ".join(
            filter(None, [f"<b>{self.label(t)}</b>", self.screens.subtitle(t), group])
        )

    def link(self, action: ButtonAction) -> str:
        return Tap(action, self.id).link(self.bot_username)


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene:
    """One reader's view of a game, with the names and times that screens need."""

    heading: Heading
    players: tuple[Player, ...]
    view: View
    options: Options
    traits: Traits
    deadline: float
    quiet: QuietHours
    now: float
    edits: int = 0
    hinted: tuple[int, ...] = ()
    """The history indexes of the moves that had a hint."""
    voters: tuple[int, ...] = ()
    """The seats that want to cancel the game."""
    cancelled_by: tuple[Player, ...] = ()
    unrated: Unrated | None = None
    left_out: tuple[int, ...] = ()
    """After a rated game: the seats that were not rated."""
    duels_won: tuple[int, ...] = ()
    """After a duel: each seat's wins against the other."""
    losses_before: int = 0
    """After a duel: how many in a row its winner had lost to the other."""
    planned: tuple[int, ...] = ()
    """The history indexes of the moves that were played from a plan."""
    plan: Plan | None = None
    """The reader's own."""
    dropped: Drop | None = None
    """Why the reader, who is on turn, had their plan dropped."""
    branch: Slot | None = None
    """If set, the view supposes that answer to the planned question."""
    is_paused: bool = False
    pause_reason: str = ""
    was_extended: bool = False
    own_zone: str = ""
    """The time zone that the reader chose for themself, if any."""
    for_spectator: bool = False
    """The view is the public one, but a single spectator reads it."""
    ephemeral: bool = False
    """The scene is for a member's panel in the group."""

    @property
    def screens(self) -> ModeScreens:
        return self.heading.screens

    @property
    def rated(self) -> bool:
        return self.traits.rated and not self.unrated

    @property
    def has_deadline(self) -> bool:
        return self.traits.misses_turns and not self.players[self.view.turn].level

    @property
    def mover(self) -> int:
        """Whose move the wizards build: the reader's, or in public that of the player on turn."""
        return self.view.turn if self.view.seat is None else self.view.seat

    @property
    def slot(self) -> Slot:
        """When that move is to be played."""
        return self.branch or (Slot.NOW if self.mover == self.view.turn else Slot.NEXT)

    @property
    def offers_plans(self) -> bool:
        """Whether the reader is waiting for another person. A computer moves at once."""
        view = self.view
        is_waiting = view.is_running and self.slot is not Slot.NOW and not view.is_out
        has_company = any(self.players[seat].is_user for seat in view.opponents)
        return self.traits.has_plans and is_waiting and has_company

    @property
    def latest(self) -> tuple[Played, ...]:
        """The last move that someone made on their turn, and the planned moves that followed it."""
        first = len(self.view.history) - 1
        while first in self.planned:
            first -= 1
        return self.view.history[first:]

    def supposing(self, slot: Slot) -> "Scene":
        if slot not in BRANCHES:
            return self
        return replace(self, view=view_in(slot, self.view, self.plan), branch=slot)

    def text(self, t: Language, key: str, **values: str | int) -> str:
        """A text that a mode may word differently."""
        return t(self.screens.wording.get(key, key), **values)

    def tap(self, action: ButtonAction, detail: str = "") -> Tap:
        if action.is_move and self.slot is not Slot.NOW:
            return self.plan_tap(action, self.mover, detail)
        edits = self.edits if action.is_move else 0
        return Tap(action, self.heading.id, self.view.turn_number, detail, edits)

    def plan_tap(self, action: ButtonAction, seat: int, detail: str = "") -> Tap:
        slot = self.branch or Slot.NEXT
        return Tap(action, self.heading.id, stamp(self.view, seat), detail, slot=slot)

    def name(self, t: Language, seat: int) -> str:
        return player_name(t, self.players[seat], self.players)

    def mention(self, t: Language, seat: int) -> str:
        shown = player_name if self.traits.among_strangers else mention
        return shown(t, self.players[seat], self.players)
