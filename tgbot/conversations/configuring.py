"""A group's settings, for its admins; and the language of a group or a user."""

from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import cache
from zoneinfo import available_timezones

from telegram import BotCommand, BotCommandScopeChat
from telegram.error import TelegramError

from tgbot.conversations.routing import Handler, on_both, on_tap
from tgbot.conversations.visit import LOOKUP_SECONDS, Visit
from tgbot.conversations.wizards import END, wizard
from tgbot.play.lobbies import defaults_of
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import options, pages, settings
from tgbot.screens.language import LANGUAGES
from tgbot.screens.screen import screen
from tgbot.screens.taps import Action, Tap
from tgbot.store.documents import Group


class SettingsStep(Enum):
    MENU = auto()
    QUIET_START = auto()
    QUIET_END = auto()
    ZONE = auto()


async def open_menu(visit: Visit, tap: Tap) -> object:
    if visit.typed:
        return await set_zone(visit, Tap(Action.ZONE, detail=visit.typed))
    group = await _administered(visit)
    menu = settings.settings_menu(visit.t, defaults_of(visit.work, group), group.quiet)
    (visit.show if tap.detail else visit.send)(menu)
    return SettingsStep.MENU


async def set_default(visit: Visit, tap: Tap) -> object:
    group = await _administered(visit)
    group.defaults = options.changed(defaults_of(visit.work, group), tap.detail)
    return _save(visit, group)


async def set_quiet_hours(visit: Visit, tap: Tap) -> object:
    group = await _administered(visit)
    hours = [tap._replace(detail=hour).number() for hour in tap.detail.split(".") if tap.detail]
    if any(hour not in settings.HOURS for hour in hours):
        raise Refusal(Reason.MALFORMED)
    match hours:
        case []:
            visit.show(settings.quiet_start(visit.t))
            return SettingsStep.QUIET_START
        case [start]:
            visit.show(settings.quiet_end(visit.t, start))
            return SettingsStep.QUIET_END
        case [start, end]:
            group.quiet = replace(group.quiet, start=start, end=end)
            return _save(visit, group)
    raise Refusal(Reason.MALFORMED)


async def set_zone(visit: Visit, tap: Tap) -> object:
    group = await _administered(visit)
    if not tap.detail:
        visit.show(settings.zone_choice(visit.t))
        return SettingsStep.ZONE
    zone = _zones().get("_".join(tap.detail.casefold().split()))
    if zone is None:
        raise Refusal(Reason.UNKNOWN_ZONE)
    group.quiet = replace(group.quiet, zone=zone)
    return _save(visit, group)


async def set_language(visit: Visit, tap: Tap) -> None:
    profile = visit.user if visit.private else await _administered(visit)
    if not tap.detail:
        visit.send(pages.language_choice(visit.t))
        return
    if tap.detail not in LANGUAGES:
        raise Refusal(Reason.MALFORMED)
    profile.language = tap.detail
    visit.work.store.put(profile)
    visit.replace(screen(visit.t, visit.t("language.changed")))
    menu = pages.command_menu(
        visit.t, pages.PRIVATE_COMMANDS if visit.private else pages.GROUP_COMMANDS
    )
    with suppress(TelegramError):  # The menu is a nicety, and never a reason to fail.
        await visit.bot.set_my_commands(
            [BotCommand(entry["command"], entry["description"]) for entry in menu],
            BotCommandScopeChat(profile.id),
            read_timeout=LOOKUP_SECONDS,
        )


async def _administered(visit: Visit) -> Group:
    if visit.group is None:
        raise Refusal(Reason.GROUPS_ONLY)
    if not await visit.is_admin():
        raise Refusal(Reason.ADMINS_ONLY)
    return visit.group


def _save(visit: Visit, group: Group) -> int:
    visit.work.store.put(group)
    visit.replace(settings.settings_menu(visit.t, defaults_of(visit.work, group), group.quiet))
    return END


@cache
def _zones() -> dict[str, str]:
    """Each zone under its full name, and under its city alone."""
    zones = sorted(available_timezones())
    by_city = {zone.rpartition("/")[2].casefold(): zone for zone in zones}
    return by_city | {zone.casefold(): zone for zone in zones}


def handlers() -> list[Handler]:
    hours, zone = on_tap(Action.QUIET_HOURS, set_quiet_hours), on_tap(Action.ZONE, set_zone)
    return [
        wizard(
            "settings",
            entry_points=on_both("settings", Action.SETTINGS, open_menu),
            states={
                SettingsStep.MENU: [on_tap(Action.SET_DEFAULT, set_default), hours, zone],
                SettingsStep.QUIET_START: [hours],
                SettingsStep.QUIET_END: [hours],
                SettingsStep.ZONE: [zone],
            },
            exits=[],
        ),
        *on_both("language", Action.LANGUAGE, set_language),
    ]
