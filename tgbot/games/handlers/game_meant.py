"""Which game a typed message is about: the one replied to, else one named, else the last shown."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from tgbot.chat.context import UpdateContext
from tgbot.games.documents.match import Match
from tgbot.rules.mascots import MASCOTS, PUZZLE_ICON
from tgbot.store.notes import Note
from tgbot.ui.language import Language, language
from tgbot.ui.taps import Tap, read_tap
from tgbot.util.languages import LANGUAGES

_GAP = r"[\s\u200c]*"
_ARABIC_LETTERS = str.maketrans("يك", "یک")


def taps_replied_to(context: UpdateContext) -> list[Tap]:
    replied_to = context.incoming.message and context.incoming.message.reply_to_message
    markup = replied_to and replied_to.reply_markup
    buttons = (button for row in markup.inline_keyboard for button in row) if markup else ()
    return [*filter(None, (read_tap(str(button.callback_data)) for button in buttons))]


async def replied_to(context: UpdateContext, running: Sequence[Match]) -> list[Match] | None:
    """The running games that the replied-to message is about.

    Empty if its game is over, and None if it is about no game. The game is read from its buttons,
    or else from the icon in its title: the buttons may have been removed, or lead to another game.
    """
    earlier = context.incoming.message and context.incoming.message.reply_to_message
    if not (earlier and earlier.from_user and earlier.from_user.id == context.bot.id):
        return None
    icons, ids = earlier.text or "", {tap.game for tap in taps_replied_to(context)} - {""}
    by_buttons = await context.work.store.get_readable(Match, ids)
    if named := [match.id for match in by_buttons if not icons or _icon_of(match) in icons]:
        return [match for match in running if match.id in named]
    if taps_replied_to(context) and not ids:  # The welcome page shows the puzzle icon too.
        icons = icons.replace(PUZZLE_ICON, "")
    by_icon = [match for match in running if _icon_of(match) in icons]
    return by_icon or ([] if icons.replace(PUZZLE_ICON, "") else None)


def named_in(text: str, matches: Sequence[Match]) -> tuple[list[Match], str]:
    """The games that the text names, and the text without their names."""
    named, text = [], text.translate(_ARABIC_LETTERS)
    rest = text
    for match in matches:
        name = _name_pattern("" if match.deal.is_puzzle else match.mascot)
        if name.search(text):
            named.append(match)
            rest = name.sub(" ", rest)
    return named, rest


async def last_shown(context: UpdateContext) -> str:
    """The id of the game that the sender is looking at, in private or in their panel."""
    if context.private:
        return await context.note(Note.SHOWN)
    panel = await context.work.store.panel_of(context.chat.id, context.user.id)
    return panel.shows.partition("-")[0] if panel else ""


def _icon_of(match: Match) -> str:
    return PUZZLE_ICON if match.deal.is_puzzle else MASCOTS[match.mascot]


@cache
def _name_pattern(mascot: str) -> re.Pattern[str]:
    """Match a game's name, as in «توی بازی روباه:» or "in the fox game,". No mascot: a puzzle's."""

    def either(text_in: Callable[[Language], str]) -> str:
        words = (word for code in LANGUAGES for word in text_in(language(code)).split("|"))
        return "|".join(_GAP.join(map(re.escape, re.split(r"[ \u200c]", word))) for word in words)

    icon = MASCOTS.get(mascot, PUZZLE_ICON)
    name = either(lambda t: t(f"mascot.{mascot}") if mascot else t("typed.puzzle_names"))
    before, after = (
        either(lambda t: t("typed.before_name")),
        either(lambda t: t("typed.after_name")),
    )
    around = rf"(?:(?:{before}){_GAP})*"
    named = rf"(?:{icon}\ufe0f?{_GAP}{around})?(?:{name})|{icon}\ufe0f?"
    return re.compile(
        rf"(?<!\w){around}(?:{named})(?:\s+(?:{after}))?(?!\w)[\s:،,]*", re.IGNORECASE
    )
