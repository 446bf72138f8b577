"""/language."""

from tgbot.chat.context import UpdateContext
from tgbot.features.settings import service
from tgbot.features.settings.buttons import LanguageChoice
from tgbot.features.settings.screens import language_changed, language_choice
from tgbot.parser.spelling import normalise
from tgbot.ui.language import language
from tgbot.ui.taps import Tap
from tgbot.util.languages import LANGUAGES


async def choose(context: UpdateContext, tap: Tap) -> None:
    code = LanguageChoice.decode(tap.detail).code or _named(context.typed)
    if not code:
        await service.configurable(context)
        context.send(language_choice(context.t))
        return
    await service.set_language(context.work, context, code)
    context.replace(language_changed(context.t, private=context.private))
    context.menu_is_outdated = True


def _named(typed: str) -> str:
    """The code of the language that the text names, or nothing."""
    for code in LANGUAGES:
        if normalise(typed) in (code, *normalise(language(code)("language.known_as")).split()):
            return code
    return ""
