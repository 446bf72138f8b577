"""The sample messages that `tgbot doctor --chat` sends."""

from tgbot.ui.language import Language
from tgbot.ui.pictures.picture import Picture, PictureKind, Row
from tgbot.ui.screen import Screen, link, menu_row, screen
from tgbot.ui.taps import Action, Tap


def text(t: Language) -> Screen:
    return screen(t, t("trial.text"))


def card(t: Language, bot_username: str) -> Screen:
    to_bot = link(t("button.open_bot"), Tap(Action.OPEN).link(bot_username))
    return screen(t, t("trial.card"), keyboard=[menu_row(t, "rules"), [to_bot]])


def picture(t: Language) -> Picture:
    return Picture(PictureKind.TABLE, t.code, t("picture.table"), (Row("", (2, 5, 7, 10)),))
