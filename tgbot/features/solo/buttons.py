"""This feature's button actions. Sent buttons never expire: add, never change."""

from tgbot.ui.payloads import LevelChoice
from tgbot.ui.taps import ButtonAction


class SoloAction(ButtonAction):
    COMPUTERS = "computers"
    SOLO = "solo", LevelChoice
