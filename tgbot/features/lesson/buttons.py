"""Button actions for the lesson. Sent buttons never expire, so only add to these."""

from tgbot.ui.taps import ButtonAction


class LessonAction(ButtonAction):
    LESSON = "lesson"
