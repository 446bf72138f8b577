"""This feature's button actions. Sent buttons never expire: add, never change."""

from tgbot.ui.payloads import Switch
from tgbot.ui.taps import ButtonAction


class DailyAction(ButtonAction):
    DAILY = "daily"
    DAILY_BY_CARD = "try"
    NUDGE = "nudge", Switch
    SET_MORNINGS = "mornings", Switch
