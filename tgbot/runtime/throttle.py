"""Slowing down one user who hammers the bot."""

from collections import OrderedDict

BURST = 20
PER_SECOND = 4
GROUP_COST = 4
"""Whatever is done in a group may cost it a message, of the twenty it gets each minute."""
MAX_TRACKED = 10_000


class Throttle:
    """A token bucket for each user and chat, kept as the moment when it will be full again."""

    def __init__(self) -> None:
        self._full_at: OrderedDict[tuple[int, int], float] = OrderedDict()

    def wait(self, user: int, chat: int, now: float) -> float:
        """Seconds until this user may act here again."""
        return max(self._full_at.get((user, chat), now) - now - BURST / PER_SECOND, 0)

    def charge(self, user: int, chat: int, now: float) -> None:
        cost = 1 if user == chat else GROUP_COST
        self._full_at[user, chat] = (
            max(self._full_at.pop((user, chat), now), now) + cost / PER_SECOND
        )
        if len(self._full_at) > MAX_TRACKED:
            self._full_at.popitem(last=False)
