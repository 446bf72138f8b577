"""This feature's button actions. Sent buttons never expire: add, never change."""

from tgbot.ui.taps import ButtonAction


class HomeAction(ButtonAction):
    START = "start"
    SKIP_LESSON = "skip"
    GAMES = "games"
    RULES = "rules"
    HELP = "help"
    PRIVACY = "privacy"
