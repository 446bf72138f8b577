"""Finding an opponent: the choice of pace, the wait, and its end."""

from tgbot.rules.matchmaking import TURN_SECONDS, WAIT_SECONDS, Pace
from tgbot.screens.language import Language
from tgbot.screens.payloads import PaceChoice
from tgbot.screens.screen import Button, Screen, button, menu_row, screen
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import duration

LIVE_NAME = "search"


def choice(t: Language) -> Screen:
    return screen(
        t,
        t("search.title"),
        t("search.name_is_seen"),
        keyboard=[
            [_seek(t, pace) for pace in Pace],
            menu_row(t, Action.LADDER, Action.COMPUTERS),
        ],
    )


def waiting(t: Language, pace: Pace) -> Screen:
    stop = button(t("button.stop_seeking"), Tap(Action.STOP_SEEKING))
    return screen(
        t,
        t(
            "search.waiting",
            turn=duration(t, TURN_SECONDS[pace]),
            wait=duration(t, WAIT_SECONDS[pace]),
        ),
        t("search.meanwhile"),
        keyboard=[[*menu_row(t, Action.COMPUTERS), stop]],
        live=LIVE_NAME,
        retires=LIVE_NAME,
    )


def found(t: Language) -> Screen:
    return screen(t, t("search.found"), retires=LIVE_NAME)


def given_up(t: Language, *, has_lapsed: bool) -> Screen:
    return screen(
        t,
        t("search.lapsed") if has_lapsed else t("search.left"),
        keyboard=[menu_row(t, Action.DAILY), menu_row(t, Action.PLAY, Action.COMPUTERS)],
        retires=LIVE_NAME,
    )


def _seek(t: Language, pace: Pace) -> Button:
    label = t(f"button.pace.{pace}", duration=duration(t, TURN_SECONDS[pace]))
    return button(label, Tap(Action.SEEK).carrying(PaceChoice(pace)))
