"""Registers the daily code with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.events import (
    GroupBanned,
    MemberLeft,
    PostRefused,
    RowsForgotten,
    UserForgotten,
)
from tgbot.chat.profiles import Group, User
from tgbot.chat.routing import in_private
from tgbot.feature import Feature, Forgets, Stored, Subscriber
from tgbot.features.daily import announcements, events, handlers
from tgbot.features.daily.buttons import DailyAction
from tgbot.features.daily.documents import DailyCards, DailyMatch, DailySecret, DailyTable
from tgbot.features.daily.service import leaderboards, reminders, tries
from tgbot.games.announcements.pages import InlineResults, SettingsPage, StatsPage, WelcomePage
from tgbot.games.events import GameEnded

FEATURE = Feature(
    commands=[
        Command("daily", DailyAction.DAILY, Where.PRIVATE, 20),
        Command("daily", DailyAction.DAILY, Where.GROUP, 90),
    ],
    steps={
        DailyAction.DAILY: handlers.show,
        DailyAction.DAILY_BY_CARD: handlers.come_by_card,
        DailyAction.NUDGE: in_private(handlers.set_nudge),
        DailyAction.SET_MORNINGS: handlers.set_mornings,
    },
    links=[DailyAction.DAILY],
    subscribers=[
        Subscriber(GameEnded, tries.count_result),
        Subscriber(events.TryFinished, announcements.result),
        Subscriber(events.TryFinished, leaderboards.count_result),
        Subscriber(events.LeaderboardChanged, announcements.card),
        Subscriber(events.NudgeDue, announcements.nudge),
        Subscriber(RowsForgotten, leaderboards.show_again),
        Subscriber(UserForgotten, tries.forget),
        Subscriber(UserForgotten, reminders.forget),
        Subscriber(GroupBanned, reminders.group_banned),
        Subscriber(MemberLeft, leaderboards.member_left),
        Subscriber(PostRefused, reminders.card_refused),
        Subscriber(WelcomePage, announcements.on_welcome),
        Subscriber(StatsPage, announcements.on_stats),
        Subscriber(SettingsPage, announcements.on_settings),
        Subscriber(InlineResults, announcements.on_inline_query),
    ],
    timers={
        tries.TRY: tries.close_unfinished,
        reminders.NUDGE: reminders.nudge,
        reminders.MORNING: reminders.morning,
    },
    stored=[
        Stored(DailyMatch, tries.timers_of),
        Stored(DailySecret),
        Stored(DailyTable),
        Stored(DailyCards),
        Stored(User, reminders.user_timers),
        Stored(Group, reminders.group_timers),
    ],
    forgets=[Forgets(DailyCards, leaderboards.forget, leaderboards.ids_for)],
    leaderboards=[leaderboards.leaderboards_of],
    screens={DailyMatch: announcements.screens_for},
)
