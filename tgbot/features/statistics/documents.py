"""A user's totals, as their profile stores them."""

from tgbot.chat.profiles import User
from tgbot.features.statistics.rules import Stats
from tgbot.store import sanity
from tgbot.store.documents import Section


class Totals(Section):
    stored_in = User.kind

    stats: Stats = Stats()

    def verify(self, user: User) -> None:
        stats = self.stats
        sanity.verify_counts(stats.games, stats.wins, stats.questions_in_wins, *stats.accuracies)
