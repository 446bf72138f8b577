"""Finding an opponent: the choice of pace, the wait, its end, and the bot-wide table."""

from collections.abc import Iterable
from dataclasses import dataclass

from tgbot.features.matchmaking.buttons import MatchmakingAction, PaceChoice
from tgbot.features.matchmaking.rules import TURN_SECONDS, WAIT_SECONDS, Pace
from tgbot.games.screens.scene import ModeScreens, Scene
from tgbot.rules.rating import Standing
from tgbot.ui.language import Language
from tgbot.ui.screen import (
    Button,
    Keyboard,
    Screen,
    button,
    lines,
    menu_row,
    optional_button,
    screen,
    switch,
)
from tgbot.ui.tables import rating_rows
from tgbot.ui.taps import Tap
from tgbot.ui.times import duration

LIVE_NAME = "search"


@dataclass(frozen=True)
class DuelScreens(ModeScreens):
    ratings: tuple[int, ...]

    def result_note(self, t: Language, scene: Scene) -> str | None:
        if not self.ratings or scene.view.seat is None:
            return None
        return t("ladder.points", points=self.ratings[scene.view.seat])

    def result_keyboard(self, t: Language, scene: Scene, looking_back: list[Button]) -> Keyboard:
        return [[*looking_back, *self.player_row(t, scene)], menu_row(t, "play", "ladder")]

    def player_row(self, t: Language, scene: Scene) -> list[Button]:
        return optional_button(t("button.report"), "report", scene.heading.id)


def choice(t: Language) -> Screen:
    return screen(
        t,
        t("search.title"),
        t("search.name_is_seen"),
        keyboard=[
            [_seek(t, pace) for pace in Pace],
            menu_row(t, "ladder", "computers"),
        ],
    )


def waiting(t: Language, pace: Pace) -> Screen:
    stop = button(t("button.stop_seeking"), Tap(MatchmakingAction.STOP_SEEKING))
    return screen(
        t,
        t(
            "search.waiting",
            turn=duration(t, TURN_SECONDS[pace]),
            wait=duration(t, WAIT_SECONDS[pace]),
        ),
        t("search.meanwhile"),
        keyboard=[[*menu_row(t, "computers"), stop]],
        live=LIVE_NAME,
        retires=LIVE_NAME,
    )


def found(t: Language) -> Screen:
    return screen(t, t("search.found"), retires=LIVE_NAME)


def given_up(t: Language, *, has_lapsed: bool) -> Screen:
    return screen(
        t,
        t("search.lapsed") if has_lapsed else t("search.left"),
        keyboard=[menu_row(t, "daily"), menu_row(t, "play", "computers")],
        retires=LIVE_NAME,
    )


def global_ratings(
    t: Language,
    standings: Iterable[Standing],
    own: Standing | None,
    to_go: int | None,
    *,
    shown: bool,
) -> Screen:
    """The bot-wide table. `to_go` is how many more opponents the reader needs; None if listed."""
    if not shown:
        listing = t("ladder.hidden")
    elif to_go is None:
        listing = t("ladder.shown")
    else:
        listing = t("ladder.to_go", count=to_go) if to_go else t("ladder.lapsed")
    return screen(
        t,
        t("ladder.title"),
        rating_rows(t, standings) or t("ladder.empty"),
        lines(
            t("ladder.points", points=own.points) if own else t("ladder.no_points"),
            listing,
        ),
        keyboard=[
            switch(t, MatchmakingAction.LADDER, is_on=shown),
            menu_row(t, "play"),
        ],
    )


def _seek(t: Language, pace: Pace) -> Button:
    label = t(f"button.pace.{pace}", duration=duration(t, TURN_SECONDS[pace]))
    return button(label, Tap(MatchmakingAction.SEEK).carrying(PaceChoice(pace)))
