"""/settings: a group's defaults, and the quiet hours and time zone of a group or a user."""

from dataclasses import replace
from enum import Enum, auto

from tgbot.conversations import confirm_cards
from tgbot.conversations.routing import Handler, on_commands, on_tap
from tgbot.conversations.typed.candidates import Setting
from tgbot.conversations.typed.meanings import Trouble
from tgbot.conversations.typed.reader import read
from tgbot.conversations.visit import Visit
from tgbot.conversations.wizards import END, wizard
from tgbot.play import nudges, settings
from tgbot.play.lobbies import defaults_of
from tgbot.screens import options
from tgbot.screens import settings as screens
from tgbot.screens.confirmations import LIVE_NAME
from tgbot.screens.pages import MAX_TYPED_LENGTH
from tgbot.screens.payloads import (
    MenuRequest,
    NewsChoice,
    OptionChoice,
    QuietChoice,
    Switch,
    ZoneChoice,
)
from tgbot.screens.screen import Screen
from tgbot.screens.taps import Action, Tap
from tgbot.store.documents import Group, User
from tgbot.zones import find_zone


class SettingsStep(Enum):
    MENU = auto()
    QUIET_START = auto()
    QUIET_END = auto()
    ZONE = auto()


async def open_menu(visit: Visit, tap: Tap) -> object:
    if visit.typed:
        return _saved(visit, await settings.set_zone(visit.work, visit, visit.typed))
    profile = await settings.configurable(visit)
    if MenuRequest.decode(tap.detail).going_back:
        _saved(visit, profile)
    else:
        visit.send(_menu(visit, profile))
    return SettingsStep.MENU


async def set_default(visit: Visit, tap: Tap) -> object:
    choice = OptionChoice.decode(tap.detail)
    group = await settings.set_default(visit.work, visit, choice.name, choice.word)
    visit.say(options.chosen_line(visit.own_t, choice))
    return _saved(visit, group)


async def set_news(visit: Visit, tap: Tap) -> object:
    group = await settings.set_news(visit.work, visit, NewsChoice.decode(tap.detail).news)
    visit.say(screens.news_line(visit.own_t, group.news))
    return _saved(visit, group)


async def set_mornings(visit: Visit, tap: Tap) -> object:
    wanted = Switch.decode(tap.detail).on
    group = await nudges.set_mornings(visit.work, visit, wanted=wanted)
    visit.say(screens.mornings_line(visit.own_t, on=wanted))
    return _saved(visit, group)


async def set_quiet_hours(visit: Visit, tap: Tap) -> object:
    hours = QuietChoice.decode(tap.detail)
    if hours.start is not None and hours.end is not None:
        profile = await settings.set_quiet_hours(visit.work, visit, hours.start, hours.end)
        return _answer(visit, screens.times_saved(visit.t, profile.quiet))
    await settings.configurable(visit)
    if hours.start is None:
        _ask(visit, screens.quiet_start(visit.t))
        return SettingsStep.QUIET_START
    _ask(visit, screens.quiet_end(visit.t, hours.start))
    return SettingsStep.QUIET_END


async def set_zone(visit: Visit, tap: Tap) -> object:
    if zone := ZoneChoice.decode(tap.detail).zone:
        profile = await settings.set_zone(visit.work, visit, zone)
        return _answer(visit, screens.times_saved(visit.t, profile.quiet))
    await settings.configurable(visit)
    _ask(visit, screens.zone_choice(visit.t), confirm_cards.ZONE_STEP)
    return SettingsStep.ZONE


def is_answer_to_zone_step(visit: Visit) -> bool:
    """In private, a place needs no command before it while the list of zones is open.

    Whatever is no move is then taken for a place, known or not.
    """
    is_open = visit.private and visit.user.asked_about == confirm_cards.ZONE_STEP
    if not is_open or find_zone(visit.typed):
        return is_open
    return read(visit.typed[:MAX_TYPED_LENGTH], Setting()).trouble is Trouble.UNKNOWN


def _menu(visit: Visit, profile: Group | User) -> Screen:
    if isinstance(profile, User):
        return screens.own_settings_menu(
            visit.t, profile.quiet, is_nudged=bool(profile.nudges_since)
        )
    defaults = defaults_of(visit.work, profile)
    return screens.settings_menu(
        visit.t, defaults, profile.quiet, profile.news, mornings=bool(profile.mornings_since)
    )


def _ask(visit: Visit, step: Screen, about: str = "") -> None:
    visit.replace(confirm_cards.awaiting(visit, step, about))


def _saved(visit: Visit, profile: Group | User) -> int:
    return _answer(visit, _menu(visit, profile))


def _answer(visit: Visit, shown: Screen) -> int:
    confirm_cards.answered(visit)
    visit.replace(replace(shown, retires=LIVE_NAME))
    return END


def handlers() -> list[Handler]:
    hours, zone = on_tap(Action.QUIET_HOURS, set_quiet_hours), on_tap(Action.ZONE, set_zone)
    return [
        wizard(
            "settings",
            entry_points=[
                on_tap(Action.SETTINGS, open_menu),
                *on_commands(Action.SETTINGS, open_menu),
            ],
            states={
                SettingsStep.MENU: [
                    on_tap(Action.SET_DEFAULT, set_default),
                    on_tap(Action.SET_NEWS, set_news),
                    on_tap(Action.SET_MORNINGS, set_mornings),
                    hours,
                    zone,
                ],
                SettingsStep.QUIET_START: [hours],
                SettingsStep.QUIET_END: [hours],
                SettingsStep.ZONE: [zone],
            },
            exits=[],
        )
    ]
