"""The profile field that records whether a new user has been offered the lesson."""

from tgbot.chat.profiles import User
from tgbot.store.documents import Section


class Newcomer(Section):
    stored_in = User.kind

    lesson_offered: bool = False
