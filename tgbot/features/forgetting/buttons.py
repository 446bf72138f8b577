"""Button actions for /forgetme. Sent buttons never expire, so only add to these."""

from tgbot.ui.payloads import Owner
from tgbot.ui.taps import ButtonAction


class ForgetAction(ButtonAction):
    FORGET = "forget"
    FORGET_CONFIRMED = "forget!", Owner
