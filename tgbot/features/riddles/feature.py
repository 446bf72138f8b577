"""Registers riddles with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.events import GroupBanned, GroupReopened, GroupUpgraded
from tgbot.chat.routing import confidentially, for_the_tapper, in_private
from tgbot.feature import Feature, Forgets, Stored, Subscriber
from tgbot.features.riddles import announcements
from tgbot.features.riddles.buttons import RiddleAction
from tgbot.features.riddles.documents import StoredRiddle
from tgbot.features.riddles.events import RiddleChanged
from tgbot.features.riddles.handlers import buttons, typed
from tgbot.features.riddles.service import requests, together
from tgbot.games.announcements.pages import MonthlyTablesPage, SettingsPage, StatsPage

FEATURE = Feature(
    commands=[
        Command("riddle", RiddleAction.RIDDLE, Where.PRIVATE, 25),
        Command("riddle", RiddleAction.RIDDLE, Where.GROUP, 95),
    ],
    steps={
        RiddleAction.RIDDLE: buttons.show,
        RiddleAction.CHOOSE_DIFFICULTY: in_private(buttons.choose_difficulty),
        RiddleAction.ANSWER: confidentially(buttons.key_in),
        RiddleAction.ANSWER_CONFIRMED: confidentially(buttons.answer),
        RiddleAction.PUT_AWAY: confidentially(buttons.put_away),
        RiddleAction.REVEAL: confidentially(buttons.offer_to_reveal),
        RiddleAction.REVEAL_CONFIRMED: confidentially(buttons.reveal),
        RiddleAction.SOLUTION: for_the_tapper(buttons.explain),
        RiddleAction.SET_RIDDLES: buttons.set_wanted,
    },
    links=[RiddleAction.RIDDLE, RiddleAction.ANSWER, RiddleAction.REVEAL, RiddleAction.SOLUTION],
    typed=[typed.take],
    subscribers=[
        Subscriber(RiddleChanged, announcements.card),
        Subscriber(MonthlyTablesPage, announcements.on_monthly_tables),
        Subscriber(StatsPage, announcements.on_stats),
        Subscriber(SettingsPage, announcements.on_settings),
        Subscriber(GroupUpgraded, together.follow_upgrade),
        Subscriber(GroupReopened, together.show_again),
        Subscriber(GroupBanned, together.group_banned),
    ],
    timers={together.LAPSE: together.lapse, together.RECOUNT: together.recount},
    stored=[Stored(StoredRiddle, together.timers_of)],
    leaderboards=[together.leaderboards_of],
    forgets=[Forgets(StoredRiddle, requests.forget, requests.ids_for)],
)
