"""A group's defaults, quiet hours and time zone."""

from tgbot.rules.clock import HOURS, QuietHours
from tgbot.rules.lobby import Options
from tgbot.screens import options
from tgbot.screens.language import Language, quoted
from tgbot.screens.payloads import MenuRequest, QuietChoice, ZoneChoice
from tgbot.screens.screen import Button, Screen, button, lines, rows_of, screen
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import hour_of_day

COMMON_ZONES = (
    "Asia/Tehran", "Asia/Kabul", "Asia/Dubai", "Europe/Istanbul", "Europe/Berlin", "Europe/London",
    "America/Toronto", "America/Los_Angeles", "Australia/Sydney",
)  # fmt: skip


def settings_menu(t: Language, defaults: Options, quiet: QuietHours) -> Screen:
    hours = (
        t("settings.quiet", start=hour_of_day(t, quiet.start), end=hour_of_day(t, quiet.end))
        if quiet.enabled
        else t("settings.no_quiet")
    )
    return screen(
        t,
        t("settings.title"),
        options.describe(t, defaults),
        lines(hours, t("settings.zone", zone=_zone_name(t, quiet.zone))),
        keyboard=[
            *options.buttons(t, defaults, Tap(Action.SET_DEFAULT)),
            [
                button(t("button.quiet_hours"), Tap(Action.QUIET_HOURS)),
                button(t("button.zone"), Tap(Action.ZONE)),
            ],
            [button(t("menu.language"), Tap(Action.LANGUAGE))],
        ],
    )


def quiet_start(t: Language) -> Screen:
    hours = [_hours(t.digits(hour), QuietChoice(hour)) for hour in HOURS]
    off = _hours(t("button.no_quiet"), QuietChoice(0, 0))
    return screen(t, t("settings.quiet_start"), keyboard=[*rows_of(6, hours), [off], _back(t)])


def quiet_end(t: Language, start: int) -> Screen:
    hours = [_hours(t.digits(hour), QuietChoice(start, hour)) for hour in HOURS if hour != start]
    return screen(
        t,
        t("settings.quiet_end", start=hour_of_day(t, start)),
        keyboard=[*rows_of(6, hours), _back(t)],
    )


def zone_choice(t: Language) -> Screen:
    zones = [
        button(_zone_name(t, zone), Tap(Action.ZONE).carrying(ZoneChoice(zone)))
        for zone in COMMON_ZONES
    ]
    return screen(t, t("settings.choose_zone"), keyboard=[*rows_of(3, zones), _back(t)])


def _hours(label: str, choice: QuietChoice) -> Button:
    return button(label, Tap(Action.QUIET_HOURS).carrying(choice))


def _zone_name(t: Language, zone: str) -> str:
    return t(f"zone.{zone}") if zone in COMMON_ZONES else quoted(zone)


def _back(t: Language) -> list[Button]:
    return [button(t("button.back"), Tap(Action.SETTINGS).carrying(MenuRequest(going_back=True)))]
