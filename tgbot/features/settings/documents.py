"""What settings add to a user's profile."""

from tgbot.chat.profiles import User
from tgbot.store.documents import Section


class ZoneQuestion(Section):
    stored_in = User.kind

    was_asked_zone: bool = False
