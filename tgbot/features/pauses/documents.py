"""What a group keeps of its pauses. The present one's end is `Group.paused_until`."""

from msgspec import field

from tgbot.chat.profiles import Group
from tgbot.store.documents import Section


class Pauses(Section):
    stored_in = Group.kind

    paused_at: int = 0
    spans: list[tuple[int, int]] = field(default=[], name="pauses")
    """The recent pauses, and the time that they added to nearly spent clocks."""
