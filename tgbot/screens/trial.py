"""The messages with which an operator tries a chat."""

from tgbot.screens.language import Language
from tgbot.screens.pictures.picture import Picture, PictureKind, Row
from tgbot.screens.screen import Screen, link, menu_row, screen
from tgbot.screens.taps import Action, Tap


def text(t: Language) -> Screen:
    return screen(t, t("trial.text"))


def card(t: Language, bot_username: str) -> Screen:
    to_bot = link(t("button.open_bot"), Tap(Action.OPEN).link(bot_username))
    return screen(t, t("trial.card"), keyboard=[menu_row(t, Action.RULES), [to_bot]])


def picture(t: Language) -> Picture:
    return Picture(PictureKind.TABLE, t.code, t("picture.table"), (Row("", (2, 5, 7, 10)),))
