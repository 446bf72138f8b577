"""Registers matchmaking with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.events import UserBanned, UserForgotten, UserRenamed, UserUnreachable
from tgbot.chat.routing import in_private
from tgbot.feature import Feature, Forgets, Stored, Subscriber
from tgbot.features.matchmaking import announcements, handlers
from tgbot.features.matchmaking.buttons import MatchmakingAction
from tgbot.features.matchmaking.documents import GlobalRatings, StrangersMatch, WaitingList
from tgbot.features.matchmaking.events import SearchEnded
from tgbot.features.matchmaking.screens import DuelScreens
from tgbot.features.matchmaking.service import ratings, search
from tgbot.games.announcements.pages import GamesPage
from tgbot.games.events import GameEnded, GameScoring

FEATURE = Feature(
    commands=[Command("play", MatchmakingAction.PLAY, Where.PRIVATE, 30)],
    steps={
        MatchmakingAction.PLAY: in_private(handlers.show),
        MatchmakingAction.SEEK: in_private(handlers.seek),
        MatchmakingAction.STOP_SEEKING: in_private(handlers.stop),
        MatchmakingAction.LADDER: in_private(handlers.show_ratings),
    },
    links=[MatchmakingAction.PLAY],
    overrides={"cancel": handlers.stop_first, "leave": handlers.stop_first, "top": handlers.top},
    subscribers=[
        Subscriber(GameScoring, ratings.rate_result),
        Subscriber(GameEnded, search.game_over),
        Subscriber(SearchEnded, announcements.search_ended),
        Subscriber(UserBanned, ratings.user_banned),
        Subscriber(UserRenamed, ratings.rename),
        Subscriber(UserUnreachable, search.became_unreachable),
        Subscriber(UserForgotten, ratings.keep_for_results),
        Subscriber(UserForgotten, announcements.user_forgotten),
        Subscriber(GamesPage, announcements.on_games_page),
    ],
    timers={search.SEARCH: search.look_again},
    stored=[Stored(WaitingList, search.timers_of), Stored(GlobalRatings)],
    forgets=[
        Forgets(GlobalRatings, ratings.forget, ratings.ids_for),
        Forgets(WaitingList, search.forget, search.ids_for),
    ],
    screens={StrangersMatch: lambda match: DuelScreens(match.ratings)},
)
