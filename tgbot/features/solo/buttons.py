"""Button actions for solo games. Sent buttons never expire, so only add to these."""

from tgbot.ui.payloads import LevelChoice
from tgbot.ui.taps import ButtonAction


class SoloAction(ButtonAction):
    COMPUTERS = "computers"
    SOLO = "solo", LevelChoice
