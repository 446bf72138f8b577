"""/language."""

from contextlib import suppress

from telegram import BotCommand, BotCommandScopeChat
from telegram.error import TelegramError

from tgbot.conversations.members import LOOKUP_SECONDS
from tgbot.conversations.typed.spelling import normalise
from tgbot.conversations.visit import Visit
from tgbot.languages import LANGUAGES
from tgbot.play import settings
from tgbot.screens import pages
from tgbot.screens.language import language
from tgbot.screens.payloads import LanguageChoice
from tgbot.screens.taps import Tap


async def choose(visit: Visit, tap: Tap) -> None:
    code = LanguageChoice.decode(tap.detail).code or _named(visit.typed)
    if not code:
        await settings.configurable(visit)
        visit.send(pages.language_choice(visit.t))
        return
    profile = await settings.set_language(visit.work, visit, code)
    visit.replace(pages.notice(visit.t, visit.t("language.changed"), private=visit.private))
    menu = pages.command_menu(
        visit.t, pages.PRIVATE_COMMANDS if visit.private else pages.GROUP_COMMANDS
    )
    with suppress(TelegramError):  # The menu is a nicety, and never a reason to fail.
        await visit.bot.set_my_commands(
            [BotCommand(entry["command"], entry["description"]) for entry in menu],
            BotCommandScopeChat(profile.id),
            read_timeout=LOOKUP_SECONDS,
        )


def _named(typed: str) -> str:
    """The code of the language that the text names, or nothing."""
    for code in LANGUAGES:
        if normalise(typed) in (code, *normalise(language(code)("language.known_as")).split()):
            return code
    return ""
