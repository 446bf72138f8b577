"""Button actions for the daily code. Sent buttons never expire, so only add to these."""

from tgbot.ui.payloads import Switch
from tgbot.ui.taps import ButtonAction


class DailyAction(ButtonAction):
    DAILY = "daily"
    DAILY_BY_CARD = "try"
    NUDGE = "nudge", Switch
    SET_MORNINGS = "mornings", Switch
