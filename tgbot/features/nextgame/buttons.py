"""Button actions for the next table. Sent buttons never expire, so only add to these."""

from tgbot.ui.taps import ButtonAction


class NextGameAction(ButtonAction):
    NEXT_GAME = "nextgame"
