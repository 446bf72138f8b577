"""The daily reminder to a player, and the settings for it and for a group's morning card."""

from datetime import date

from tgbot.features.daily.buttons import DailyAction
from tgbot.features.daily.rules import IGNORED_DAYS
from tgbot.ui.language import Language
from tgbot.ui.payloads import Switch
from tgbot.ui.screen import Button, Screen, Style, button, lines, menu_row, screen
from tgbot.ui.taps import Tap
from tgbot.ui.times import day_name


def nudge(t: Language, today: date, streak: int, *, is_last: bool) -> Screen:
    return screen(
        t,
        lines(
            t("nudge.text", date=day_name(t, today)),
            t("nudge.streak", count=streak) if streak else None,
        ),
        t("nudge.last") if is_last else None,
        keyboard=[
            [button(t("button.try_daily"), Tap(DailyAction.DAILY), Style.PRIMARY)],
            [nudge_button(t, on=False)],
        ],
    )


def nudge_setting(t: Language, *, on: bool) -> Screen:
    return screen(
        t,
        t("nudge.on", days=IGNORED_DAYS) if on else t("nudge.off"),
        keyboard=[menu_row(t, "games", "settings")],
    )


def mornings_line(t: Language, *, on: bool) -> str:
    return t("settings.mornings", days=IGNORED_DAYS) if on else t("settings.no_mornings")


def nudge_button(t: Language, *, on: bool, game_id: str = "") -> Button:
    label = t("button.nudge_on") if on else t("button.nudge_off")
    return button(label, Tap(DailyAction.NUDGE, game_id).carrying(Switch(on)))
