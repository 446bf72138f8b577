"""Button actions for the home pages. Sent buttons never expire, so only add to these."""

from tgbot.ui.taps import ButtonAction


class HomeAction(ButtonAction):
    START = "start"
    SKIP_LESSON = "skip"
    GAMES = "games"
    RULES = "rules"
    HELP = "help"
    PRIVACY = "privacy"
