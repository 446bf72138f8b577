"""/settings: a group's defaults, and the quiet hours and time zone of a group or a user."""

from dataclasses import replace
from enum import Enum, auto

from tgbot.chat.context import UpdateContext
from tgbot.chat.groups import defaults_of
from tgbot.chat.profiles import Group, User
from tgbot.chat.routing import Handler, on_command, on_tap
from tgbot.chat.wizard import END, wizard
from tgbot.features.settings import screens, service
from tgbot.features.settings.buttons import (
    ALL_SETTINGS,
    MenuRequest,
    NewsChoice,
    QuietChoice,
    RegionChoice,
    SettingsAction,
    ZoneChoice,
)
from tgbot.games.announcements.pages import SettingsPage
from tgbot.games.handlers import confirm_cards
from tgbot.games.handlers.typed.reading import MAX_TYPED_LENGTH
from tgbot.games.screens import options
from tgbot.parser.candidates import ParseContext
from tgbot.parser.meanings import Trouble
from tgbot.parser.reader import read
from tgbot.rules.clock import QuietHours
from tgbot.ui.payloads import OptionChoice
from tgbot.ui.screen import CONFIRM_CARD, Screen
from tgbot.ui.taps import Tap
from tgbot.ui.times import zone_name
from tgbot.util.zones import find_zone

ZONE_STEP = "zone"
"""The value of `User.asked_about` while the list of time zones is open."""


class SettingsStep(Enum):
    MENU = auto()
    QUIET_START = auto()
    QUIET_END = auto()
    ZONE = auto()


async def open_menu(context: UpdateContext, tap: Tap) -> object:
    if context.typed:
        return await _saved(context, await service.set_zone(context.work, context, context.typed))
    profile = await service.configurable(context)
    page = MenuRequest.decode(tap.detail).page
    menu = await _menu(context, profile, in_full=page == ALL_SETTINGS)
    if page:
        _answer(context, menu)
    else:
        context.send(menu)
    return SettingsStep.MENU


async def set_default(context: UpdateContext, tap: Tap) -> object:
    choice = OptionChoice.decode(tap.detail)
    group = await service.set_default(context.work, context, choice.name, choice.word)
    context.say(options.chosen_line(context.own_t, choice))
    in_full = tap.action is SettingsAction.SET_DEFAULT
    return _answer(context, await _menu(context, group, in_full=in_full))


async def set_news(context: UpdateContext, tap: Tap) -> object:
    group = await service.set_news(context.work, context, NewsChoice.decode(tap.detail).news)
    context.say(screens.news_line(context.own_t, group.news))
    return await _saved(context, group)


async def set_quiet_hours(context: UpdateContext, tap: Tap) -> object:
    hours = QuietChoice.decode(tap.detail)
    if hours.start is not None and hours.end is not None:
        profile = await service.set_quiet_hours(context.work, context, hours.start, hours.end)
        return _answer(context, screens.times_saved(context.t, profile.quiet))
    await service.configurable(context)
    if hours.start is None:
        _ask(context, screens.quiet_start(context.t))
        return SettingsStep.QUIET_START
    _ask(context, screens.quiet_end(context.t, hours.start))
    return SettingsStep.QUIET_END


async def set_zone(context: UpdateContext, tap: Tap) -> object:
    if zone := ZoneChoice.decode(tap.detail).zone:
        profile = await service.set_zone(context.work, context, zone)
        return _answer(context, screens.times_saved(context.t, profile.quiet, tap.game))
    await service.configurable(context)
    step = confirm_cards.awaiting(context, screens.zone_choice(context.t, tap.game), ZONE_STEP)
    # A game's card stays: the question must not stand between a player and their move.
    (context.send if tap.game else context.replace)(step)
    return SettingsStep.ZONE


async def show_region(context: UpdateContext, tap: Tap) -> object:
    await service.configurable(context)
    region = RegionChoice.decode(tap.detail).name
    _ask(context, screens.zone_choice(context.t, tap.game, region), ZONE_STEP)
    return SettingsStep.ZONE


async def choose_iran(context: UpdateContext, _: Tap) -> None:
    """The button stays on its message, so it must not undo a later choice."""
    if not context.user.chose_zone:
        await service.set_zone(context.work, context, QuietHours().zone)
    context.say(context.t("notice.own_night", zone=zone_name(context.t, context.user.own_zone)))


async def take_typed_zone(context: UpdateContext) -> bool:
    if is_a_zone := _answers_zone_step(context):
        await open_menu(context, Tap(SettingsAction.SETTINGS))
    return is_a_zone


def _answers_zone_step(context: UpdateContext) -> bool:
    """Whether typed text answers the open list of time zones, in a private chat.

    Any text that does not look like a move counts as a place name, even an unknown one.
    """
    is_open = context.private and not context.command and context.user.asked_about == ZONE_STEP
    if not is_open or find_zone(context.typed):
        return is_open
    return read(context.typed[:MAX_TYPED_LENGTH], ParseContext()).trouble is Trouble.UNKNOWN


async def _menu(context: UpdateContext, profile: Group | User, *, in_full: bool) -> Screen:
    await context.work.emit(page := SettingsPage(context.t, profile))
    if isinstance(profile, User):
        return screens.own_settings_menu(context.t, profile.quiet, page.rows)
    defaults = defaults_of(context.work, profile)
    if not in_full:
        return screens.presets_menu(context.t, defaults)
    return screens.settings_menu(
        context.t, defaults, profile.quiet, profile.news, page.notes, page.rows
    )


def _ask(context: UpdateContext, step: Screen, about: str = "") -> None:
    context.replace(confirm_cards.awaiting(context, step, about))


async def _saved(context: UpdateContext, profile: Group | User) -> int:
    return _answer(context, await _menu(context, profile, in_full=True))


def _answer(context: UpdateContext, shown: Screen) -> int:
    confirm_cards.answered(context)
    context.replace(replace(shown, retires=CONFIRM_CARD))
    return END


def handlers() -> list[Handler]:
    hours, zone = (
        on_tap(SettingsAction.QUIET_HOURS, set_quiet_hours),
        on_tap(SettingsAction.ZONE, set_zone),
    )
    return [
        wizard(
            "settings",
            entry_points=[
                on_tap(SettingsAction.SETTINGS, open_menu),
                on_command("settings", SettingsAction.SETTINGS, open_menu),
            ],
            states={
                SettingsStep.MENU: [
                    on_tap(SettingsAction.SET_PRESET, set_default),
                    on_tap(SettingsAction.SET_DEFAULT, set_default),
                    on_tap(SettingsAction.SET_NEWS, set_news),
                    hours,
                    zone,
                ],
                SettingsStep.QUIET_START: [hours],
                SettingsStep.QUIET_END: [hours],
                SettingsStep.ZONE: [zone, on_tap(SettingsAction.REGION, show_region)],
            },
            exits=[],
        )
    ]
