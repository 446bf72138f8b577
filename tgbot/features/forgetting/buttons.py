"""This feature's button actions. Sent buttons never expire: add, never change."""

from tgbot.ui.payloads import Owner
from tgbot.ui.taps import ButtonAction


class ForgetAction(ButtonAction):
    FORGET = "forget"
    FORGET_CONFIRMED = "forget!", Owner
