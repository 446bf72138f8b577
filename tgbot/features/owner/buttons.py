"""The owner's actions, and a player's report. Sent buttons never expire, so only add to these."""

from tgbot.ui.payloads import Owner
from tgbot.ui.taps import ButtonAction


class OwnerAction(ButtonAction):
    SHOW_ID = "id"
    ADMIN = "admin"
    BAN = "ban", Owner
    BAN_CONFIRMED = "ban!", Owner
    REPORT = "report"
    REPORT_CONFIRMED = "report!"
