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
from tgbot.screens.language import DEFAULT_LANGUAGE, language
from tgbot.screens.payloads import LanguageChoice
from tgbot.screens.taps import Tap


async def choose(visit: Visit, tap: Tap) -> None:
    code = LanguageChoice.decode(tap.detail).code or _named(visit.typed)
    if not code:
        await settings.configurable(visit)
        visit.send(pages.language_choice(visit.t))
        return
    await settings.set_language(visit.work, visit, code)
    visit.replace(pages.language_changed(visit.t, private=visit.private))
    visit.menu_is_outdated = True


async def renew_menu(visit: Visit) -> None:
    """A chat in the default language needs no menu of its own."""
    scope = BotCommandScopeChat(visit.group.id if visit.group else visit.user.id)
    names = pages.PRIVATE_COMMANDS if visit.private else pages.GROUP_COMMANDS
    menu = [BotCommand(e["command"], e["description"]) for e in pages.command_menu(visit.t, names)]
    with suppress(TelegramError):  # The menu is a nicety, and never a reason to fail.
        if visit.t.code == DEFAULT_LANGUAGE:
            await visit.bot.delete_my_commands(scope, read_timeout=LOOKUP_SECONDS)
        else:
            await visit.bot.set_my_commands(menu, scope, read_timeout=LOOKUP_SECONDS)


def _named(typed: str) -> str:
    """The code of the language that the text names, or nothing."""
    for code in LANGUAGES:
        if normalise(typed) in (code, *normalise(language(code)("language.known_as")).split()):
            return code
    return ""
