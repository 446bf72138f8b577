"""This feature's button actions. Sent buttons never expire: add, never change."""

from tgbot.ui.taps import ButtonAction


class StatisticsAction(ButtonAction):
    STATS = "stats"
