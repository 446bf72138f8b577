"""What a tournament's screens share, and how its games look."""

from dataclasses import dataclass

from tgbot.features.tournaments.buttons import TournamentAction
from tgbot.features.tournaments.rules.tournament import Tournament
from tgbot.games.screens.scene import ModeScreens, Scene
from tgbot.ui.language import Language, quoted
from tgbot.ui.names import player_name
from tgbot.ui.screen import Button, Keyboard, button
from tgbot.ui.taps import ButtonAction, Tap


@dataclass(frozen=True, slots=True)
class TournamentScene:
    """Everything a screen may know about a tournament, which has no secrets."""

    id: str
    tournament: Tournament
    group_title: str = ""
    """The group's title, for private chats. Empty in the group itself."""

    def title(self, t: Language) -> str:
        title = t("tournament.title")
        return f"{title} · {quoted(self.group_title)}" if self.group_title else title

    def name(self, t: Language, entrant: int) -> str:
        return player_name(t, self.tournament.entrants[entrant], self.tournament.entrants)

    def tap(self, action: ButtonAction) -> Tap:
        return Tap(action, self.id)


def exits(t: Language, scene: TournamentScene) -> list[Button]:
    leave, stop = t("button.leave"), t("button.drop_tournament")
    if scene.tournament.rounds:
        leave, stop = t("button.withdraw"), t("button.stop_tournament")
    return [
        button(leave, scene.tap(TournamentAction.WITHDRAW)),
        button(stop, scene.tap(TournamentAction.STOP_TOURNAMENT)),
    ]


def to_standings(t: Language, scene: TournamentScene) -> Button:
    return button(t("button.standings"), scene.tap(TournamentAction.STANDINGS))


@dataclass(frozen=True)
class DuelScreens(ModeScreens):
    tournament_id: str
    round: int

    def subtitle(self, t: Language) -> str:
        return t("tournament.round", round=self.round)

    def result_note(self, t: Language, scene: Scene) -> str:
        return t("tournament.more_to_come")

    def result_keyboard(self, t: Language, scene: Scene, looking_back: list[Button]) -> Keyboard:
        table = button(t("button.standings"), Tap(TournamentAction.STANDINGS, self.tournament_id))
        return [looking_back, [table]]
