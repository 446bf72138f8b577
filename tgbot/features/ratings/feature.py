"""Registers group ratings and predictions with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.events import GroupUpgraded, UserForgotten, ZoneChanging
from tgbot.chat.routing import confidentially
from tgbot.feature import Feature, Forgets, Stored, Subscriber
from tgbot.features.ratings import announcements, handlers
from tgbot.features.ratings.buttons import RatingsAction
from tgbot.features.ratings.documents import GroupRatings
from tgbot.features.ratings.service import predictions, tables
from tgbot.games.announcements.pages import ResultPage, SpectatorPage
from tgbot.games.events import GameScoring

FEATURE = Feature(
    commands=[Command("top", RatingsAction.TOP, Where.BOTH, 180)],
    steps={
        RatingsAction.TOP: handlers.top,
        RatingsAction.PREDICT: confidentially(handlers.offer_prediction),
        RatingsAction.PREDICT_CONFIRMED: confidentially(handlers.predict),
    },
    links=[RatingsAction.TOP],
    subscribers=[
        Subscriber(GameScoring, tables.rate_result),
        Subscriber(GameScoring, predictions.count_result),  # After rating, which it depends on.
        Subscriber(UserForgotten, tables.keep_for_results),
        Subscriber(GroupUpgraded, tables.follow_upgrade),
        Subscriber(ZoneChanging, tables.keep_month),
        Subscriber(ResultPage, announcements.on_result),
        Subscriber(SpectatorPage, announcements.on_spectator_page),
    ],
    stored=[Stored(GroupRatings)],
    leaderboards=[tables.leaderboards_of],
    forgets=[Forgets(GroupRatings, tables.forget, tables.ids_for)],
)
