"""The button that asks for word of the next table, and that word."""

from tgbot.features.nextgame.buttons import NextGameAction
from tgbot.games.screens.scene import Heading
from tgbot.ui.language import Language
from tgbot.ui.screen import Button, Screen, button, lines, link, optional_button, screen
from tgbot.ui.taps import Tap


def ask_row(t: Language) -> list[Button]:
    return [button(t("button.next_game_alert"), Tap(NextGameAction.NEXT_GAME))]


def start_me_first(t: Language, url: str) -> Screen:
    return screen(t, t("nextgame.start_me_first"), keyboard=[[link(t("button.open_bot"), url)]])


def table_is_open(t: Language, heading: Heading) -> Screen:
    join = optional_button(t("button.join"), "join", heading.id)
    return screen(t, lines(t("nextgame.open"), heading.title(t)), keyboard=[join])
