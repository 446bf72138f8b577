"""Registers the lesson with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.routing import in_private
from tgbot.feature import Feature
from tgbot.features.lesson import handlers
from tgbot.features.lesson.buttons import LessonAction
from tgbot.features.lesson.documents import LessonMatch
from tgbot.features.lesson.screens import LessonScreens

FEATURE = Feature(
    commands=[Command("lesson", LessonAction.LESSON, Where.PRIVATE, 220)],
    steps={LessonAction.LESSON: in_private(handlers.begin_lesson)},
    links=[LessonAction.LESSON],
    overrides={"skip": handlers.skip},
    screens={LessonMatch: lambda _: LessonScreens()},
)
