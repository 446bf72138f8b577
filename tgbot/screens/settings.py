"""A group's defaults, and the quiet hours and time zone of a group or a user."""

from dataclasses import replace

from tgbot.rules.clock import HOURS, QuietHours
from tgbot.rules.daily import IGNORED_DAYS
from tgbot.rules.group_news import GroupNews
from tgbot.rules.lobby import Options
from tgbot.screens import options
from tgbot.screens.daily import nudge_switch
from tgbot.screens.language import END_ISOLATE, ISOLATE, Language, isolated
from tgbot.screens.payloads import MenuRequest, NewsChoice, QuietChoice, Switch, ZoneChoice
from tgbot.screens.screen import Button, Screen, button, lines, menu_row, rows_of, screen
from tgbot.screens.taps import Action, Tap
from tgbot.screens.times import COMMON_ZONES, hour_of_day, zone_name

EXAMPLES = ("Paris", "UTC+3:30")


def settings_menu(
    t: Language,
    defaults: Options,
    quiet: QuietHours,
    news: GroupNews = GroupNews.BOARD,
    *,
    mornings: bool = False,
) -> Screen:
    switch = t("button.mornings_off") if mornings else t("button.mornings_on")
    news_choices = [
        options.choice_button(
            t(f"button.news.{each}"),
            Tap(Action.SET_NEWS).carrying(NewsChoice(each)),
            is_chosen=each is news,
        )
        for each in GroupNews
    ]
    menu = screen(
        t,
        t("settings.title"),
        options.describe(t, defaults),
        lines(news_line(t, news), mornings_line(t, on=mornings)),
        _times(t, quiet),
        keyboard=[
            *options.buttons(t, defaults, Tap(Action.SET_DEFAULT)),
            news_choices,
            [button(switch, Tap(Action.SET_MORNINGS).carrying(Switch(not mornings)))],
            _time_buttons(t),
            menu_row(t, Action.LANGUAGE),
        ],
    )
    return replace(menu, unhurried=True)


def news_line(t: Language, news: GroupNews) -> str:
    return t(f"settings.news.{news}")


def mornings_line(t: Language, *, on: bool) -> str:
    return t("settings.mornings", days=IGNORED_DAYS) if on else t("settings.no_mornings")


def own_settings_menu(t: Language, quiet: QuietHours, *, is_nudged: bool = False) -> Screen:
    keyboard = [
        _time_buttons(t),
        [nudge_switch(t, on=not is_nudged)],
        menu_row(t, Action.LANGUAGE, Action.GAMES),
    ]
    return screen(t, t("settings.own"), _times(t, quiet), keyboard=keyboard)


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
        button(zone_name(t, zone), Tap(Action.ZONE).carrying(ZoneChoice(zone)))
        for zone in COMMON_ZONES
    ]
    # Each is isolated whole, or in Persian the command and its argument change places.
    examples = (f"{ISOLATE}<code>/settings {place}</code>{END_ISOLATE}" for place in EXAMPLES)
    return screen(
        t, lines(t("settings.choose_zone"), *examples), keyboard=[*rows_of(3, zones), _back(t)]
    )


def _times(t: Language, quiet: QuietHours) -> str:
    hours = (
        t("settings.quiet", start=hour_of_day(t, quiet.start), end=hour_of_day(t, quiet.end))
        if quiet.enabled
        else t("settings.no_quiet")
    )
    zone = zone_name(t, quiet.zone)
    if quiet.zone not in COMMON_ZONES and "UTC" not in zone:
        zone += f" ({isolated(quiet.zone)})"  # Cities share names.
    return lines(hours, t("settings.zone", zone=zone))


def _time_buttons(t: Language) -> list[Button]:
    return [
        button(t("button.quiet_hours"), Tap(Action.QUIET_HOURS)),
        button(t("button.zone"), Tap(Action.ZONE)),
    ]


def _hours(label: str, choice: QuietChoice) -> Button:
    return button(label, Tap(Action.QUIET_HOURS).carrying(choice))


def _back(t: Language) -> list[Button]:
    return [button(t("button.back"), Tap(Action.SETTINGS).carrying(MenuRequest(going_back=True)))]
