"""Button actions for /stats. Sent buttons never expire, so only add to these."""

from tgbot.ui.taps import ButtonAction


class StatisticsAction(ButtonAction):
    STATS = "stats"
