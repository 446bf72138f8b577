"""Short messages that any feature may need: refusals, notices, a link to the private chat."""

from tgbot.rules.refusal import Refusal
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, link, menu_row, screen


def outdated(t: Language) -> Screen:
    """The text that replaces a message which Telegram refuses to delete."""
    return screen(t, t("live.outdated"))


def to_private(t: Language, url: str) -> Screen:
    return screen(t, t("news.to_private"), keyboard=[[link(t("button.open_bot"), url)]])


def refusal_text(t: Language, refusal: Refusal) -> str:
    return t(f"refusal.{refusal.reason}", limit=refusal.limit)


def notice(t: Language, text: str, *, private: bool) -> Screen:
    """A short notice. In private it ends the conversation, so it gets buttons to the main pages."""
    onward = [menu_row(t, "new"), menu_row(t, "games", "help")]
    return screen(t, text, keyboard=onward if private else [])


def not_understood(t: Language, explanation: str) -> Screen:
    return screen(t, explanation, keyboard=[menu_row(t, "games", "help")])
