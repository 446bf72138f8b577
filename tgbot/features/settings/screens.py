"""The settings of a group or a user: defaults, quiet hours, time zone and language."""

from collections.abc import Sequence
from dataclasses import replace

from tgbot.features.settings.buttons import (
    ALL_SETTINGS,
    PRESETS,
    LanguageChoice,
    MenuRequest,
    NewsChoice,
    QuietChoice,
    RegionChoice,
    SettingsAction,
    ZoneChoice,
)
from tgbot.games.screens import options
from tgbot.rules.clock import DAY, HOUR, HOURS, MINUTE, QuietHours
from tgbot.rules.group_news import GroupNews
from tgbot.rules.options import CLOCK, Options
from tgbot.ui.language import END_ISOLATE, ISOLATE, Language, isolated, language
from tgbot.ui.payloads import OptionChoice
from tgbot.ui.screen import (
    Button,
    Keyboard,
    Screen,
    button,
    choice_button,
    lines,
    menu_row,
    rows_of,
    screen,
)
from tgbot.ui.taps import Action, Tap
from tgbot.ui.times import COMMON_ZONES, duration, hour_of_day, zone_name
from tgbot.util.languages import LANGUAGES
from tgbot.util.zones import REGIONS

EXAMPLES = ("Paris", "UTC+3:30")
PRESET_CLOCKS = {"quick": 2 * MINUTE, "day": 6 * HOUR, "correspondence": DAY}


def language_choice(t: Language) -> Screen:
    choices = [
        button(
            language(code)("language.name"),
            Tap(SettingsAction.LANGUAGE).carrying(LanguageChoice(code)),
        )
        for code in LANGUAGES
    ]
    return screen(t, t("language.choose"), keyboard=[choices, menu_row(t, "help")])


def language_changed(t: Language, *, private: bool) -> Screen:
    onward = [menu_row(t, "games", "help")]
    return screen(t, t("language.changed"), keyboard=onward if private else [])


def presets_menu(t: Language, defaults: Options) -> Screen:
    """A group's first page of settings."""
    choices = (
        choice_button(
            t(f"button.preset.{name}", duration=duration(t, seconds)),
            Tap(SettingsAction.SET_PRESET).carrying(OptionChoice(CLOCK.name, str(seconds))),
            is_chosen=seconds == defaults.turn_seconds,
        )
        for name, seconds in PRESET_CLOCKS.items()
    )
    further = [_to_page(t("button.all_settings"), ALL_SETTINGS), *menu_row(t, "language")]
    menu = screen(
        t,
        t("settings.title"),
        options.describe(t, defaults, in_brief=True),
        keyboard=[*([choice] for choice in choices), further],
    )
    return replace(menu, unhurried=True)


def settings_menu(
    t: Language,
    defaults: Options,
    quiet: QuietHours,
    news: GroupNews,
    notes: Sequence[str] = (),
    rows: Sequence[list[Button]] = (),
) -> Screen:
    """All of a group's settings. `notes` and `rows` are those that other features add."""
    news_choices = [
        choice_button(
            t(f"button.news.{each}"),
            Tap(SettingsAction.SET_NEWS).carrying(NewsChoice(each)),
            is_chosen=each is news,
        )
        for each in GroupNews
    ]
    menu = screen(
        t,
        t("settings.title"),
        options.describe(t, defaults),
        lines(news_line(t, news), *notes),
        lines(_times(t, quiet), t("settings.unless_own")),
        keyboard=[
            *options.buttons(t, defaults, Tap(SettingsAction.SET_DEFAULT)),
            news_choices,
            *rows,
            [*_time_buttons(t), _to_page(t("button.back"), PRESETS)],
        ],
    )
    return replace(menu, unhurried=True)


def news_line(t: Language, news: GroupNews) -> str:
    return t(f"settings.news.{news}")


def own_settings_menu(t: Language, quiet: QuietHours, rows: Sequence[list[Button]] = ()) -> Screen:
    further = [*_time_buttons(t), *menu_row(t, "language")]
    return screen(t, t("settings.own"), _times(t, quiet), keyboard=[*rows, further])


def times_saved(t: Language, quiet: QuietHours, game_id: str = "") -> Screen:
    """Confirms saved times. It is not the menu, where a second tap would change a setting."""
    return screen(t, t("settings.saved"), _times(t, quiet), keyboard=[_back(t, game_id)])


def quiet_start(t: Language) -> Screen:
    hours = [_hours(t.digits(hour), QuietChoice(hour)) for hour in HOURS]
    return screen(t, t("settings.quiet_start"), keyboard=_hour_rows(t, hours))


def quiet_end(t: Language, start: int) -> Screen:
    """The picker for the end hour. The start hour's button stays, so a second tap does nothing."""
    hours = [
        _hours(f"🌙{t.digits(hour)}", QuietChoice(start))
        if hour == start
        else _hours(t.digits(hour), QuietChoice(start, hour))
        for hour in HOURS
    ]
    prompt = t("settings.quiet_end", start=hour_of_day(t, start))
    return screen(t, prompt, keyboard=_hour_rows(t, hours))


def where_row(t: Language, game_id: str) -> list[Button]:
    return [
        button(t("button.in_iran"), Tap(SettingsAction.IN_IRAN, game_id)),
        button(t("button.elsewhere"), Tap(SettingsAction.ZONE, game_id)),
    ]


def zone_choice(t: Language, game_id: str = "", region: str = "") -> Screen:
    """The commonest zones, or a region's. `game_id` is the game that asked, if one did."""
    cities = [
        button(zone_name(t, zone), Tap(SettingsAction.ZONE, game_id).carrying(ZoneChoice(zone)))
        for zone in (REGIONS[region].split() if region else COMMON_ZONES)
    ]
    to_region = Tap(SettingsAction.REGION, game_id).carrying
    regions = [
        button(t(f"button.region.{each}"), to_region(RegionChoice(each))) for each in REGIONS
    ]
    # Bidi-isolate each example, or in Persian the command and its argument swap places.
    examples = (f"{ISOLATE}<code>/settings {place}</code>{END_ISOLATE}" for place in EXAMPLES)
    return screen(
        t,
        lines(t("settings.choose_zone"), *examples),
        keyboard=[*rows_of(3, cities), [*_back(t, game_id), *regions]],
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
        button(t("button.quiet_hours"), Tap(SettingsAction.QUIET_HOURS)),
        button(t("button.zone"), Tap(SettingsAction.ZONE)),
    ]


def _hour_rows(t: Language, hours: list[Button]) -> Keyboard:
    return [*rows_of(6, hours), [_hours(t("button.no_quiet"), QuietChoice(0, 0))], _back(t)]


def _hours(label: str, choice: QuietChoice) -> Button:
    return button(label, Tap(SettingsAction.QUIET_HOURS).carrying(choice))


def _back(t: Language, game_id: str = "") -> list[Button]:
    if game_id:
        return [button(t("button.back"), Tap(Action.TURN, game_id))]
    return [_to_page(t("button.back"), ALL_SETTINGS)]


def _to_page(label: str, page: str) -> Button:
    return button(label, Tap(SettingsAction.SETTINGS).carrying(MenuRequest(page)))
