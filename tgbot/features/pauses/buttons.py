"""The actions of /pause and /resume."""

from tgbot.ui.taps import ButtonAction


class PauseAction(ButtonAction):
    PAUSE = "pause"
    RESUME = "resume"
