"""Registers /nextgame with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.events import MemberLeft
from tgbot.feature import Feature, Forgets, Stored, Subscriber
from tgbot.features.nextgame import announcements, handlers, service
from tgbot.features.nextgame.buttons import NextGameAction
from tgbot.features.nextgame.documents import WaitingList
from tgbot.features.nextgame.events import WaitOver
from tgbot.games.announcements.pages import ResultPage
from tgbot.games.events import LobbyOpened

FEATURE = Feature(
    commands=[Command("nextgame", NextGameAction.NEXT_GAME, Where.GROUP, 85)],
    steps={NextGameAction.NEXT_GAME: handlers.wait},
    links=[NextGameAction.NEXT_GAME],
    subscribers=[
        Subscriber(LobbyOpened, service.table_opened),
        Subscriber(WaitOver, announcements.wait_over),
        Subscriber(MemberLeft, service.member_left),
        Subscriber(ResultPage, announcements.on_result),
    ],
    stored=[Stored(WaitingList)],
    forgets=[Forgets(WaitingList, service.forget, is_short_lived=True)],
)
