"""Registers /stats with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.routing import by_a_person, for_the_tapper
from tgbot.feature import Feature, Subscriber
from tgbot.features.statistics import handlers, service
from tgbot.features.statistics.buttons import StatisticsAction
from tgbot.games.events import GameScoring

FEATURE = Feature(
    commands=[Command("stats", StatisticsAction.STATS, Where.BOTH, 190)],
    steps={StatisticsAction.STATS: by_a_person(for_the_tapper(handlers.stats))},
    links=[StatisticsAction.STATS],
    subscribers=[Subscriber(GameScoring, service.count_result)],
)
