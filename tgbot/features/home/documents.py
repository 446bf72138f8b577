"""What a user's profile stores of their first visit."""

from tgbot.chat.profiles import User
from tgbot.store.documents import Section


class Newcomer(Section):
    stored_in = User.kind

    lesson_offered: bool = False
