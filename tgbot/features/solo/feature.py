"""Registers solo games with the bot."""

from tgbot.chat.routing import in_private
from tgbot.feature import Feature
from tgbot.features.solo import handlers
from tgbot.features.solo.buttons import SoloAction

FEATURE = Feature(
    steps={
        SoloAction.COMPUTERS: in_private(handlers.choose),
        SoloAction.SOLO: in_private(handlers.begin),
    }
)
