"""The choice of a computer's level."""

from tgbot.features.solo.buttons import SoloAction
from tgbot.rules.player import Level
from tgbot.ui.language import Language
from tgbot.ui.payloads import LevelChoice
from tgbot.ui.screen import Screen, button, menu_row, screen
from tgbot.ui.taps import Tap


def computers(t: Language) -> Screen:
    levels = [
        button(t(f"button.level.{level}"), Tap(SoloAction.SOLO).carrying(LevelChoice(level)))
        for level in Level
    ]
    return screen(t, t("page.computers"), keyboard=[levels, menu_row(t, "rules")])
