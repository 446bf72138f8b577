"""Registers lobbies with the bot."""

from tgbot.chat.commands import Command, Where
from tgbot.chat.events import (
    GroupReopened,
    GroupShutOut,
    GroupUpgraded,
    MemberLeft,
    PostRefused,
    UserRenamed,
    UserUnreachable,
)
from tgbot.chat.routing import in_private
from tgbot.feature import Feature, Forgets, Subscriber
from tgbot.features.lobbies import announcements, events, handlers
from tgbot.features.lobbies.buttons import LobbyAction
from tgbot.features.lobbies.screens import OrdinaryScreens
from tgbot.features.lobbies.service import membership, seats
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import GroupMatch, PrivateMatch, SoloMatch
from tgbot.games.events import LobbyExpired
from tgbot.games.service.players import game_ids

FEATURE = Feature(
    commands=[
        Command("newgame", LobbyAction.NEW_GAME, Where.GROUP, 80),
        Command("join", LobbyAction.JOIN, Where.GROUP, 110),
        Command("leave", LobbyAction.LEAVE, Where.GROUP, 120),
        Command("begin", LobbyAction.BEGIN, Where.GROUP, 130),
        Command("newgame", LobbyAction.NEW_GAME, Where.PRIVATE, 150),
    ],
    steps={
        LobbyAction.NEW_GAME: handlers.new_game,
        LobbyAction.JOIN: handlers.join,
        LobbyAction.LEAVE: handlers.leave,
        LobbyAction.BEGIN: handlers.begin,
        LobbyAction.SET_OPTION: handlers.set_option,
        LobbyAction.ADD_COMPUTER: handlers.add_computer,
        LobbyAction.DROP_COMPUTER: handlers.drop_computer,
        LobbyAction.FREE_SEATS: handlers.free_seats,
        LobbyAction.CLOSE_LOBBY: handlers.close,
        LobbyAction.CLOSE_CONFIRMED: handlers.confirm_close,
        LobbyAction.LOBBY: in_private(handlers.show),
        LobbyAction.LOBBY_OPTIONS: handlers.unfold,
        LobbyAction.LOBBY_COMPUTERS: handlers.show_computers,
        LobbyAction.REMATCH: handlers.rematch,
    },
    links=[LobbyAction.JOIN],
    overrides={"cancel": handlers.cancel},
    subscribers=[
        Subscriber(events.LobbyChanged, announcements.change),
        Subscriber(events.RematchOffered, announcements.rematch_offer),
        Subscriber(events.LobbyClosed, announcements.retire_confirm_cards),
        Subscriber(events.LobbyClosed, announcements.closing),
        Subscriber(events.JoiningFromPrivate, announcements.seat_taken),
        Subscriber(events.LeftLobby, announcements.seat_left),
        Subscriber(LobbyExpired, seats.expire),
        Subscriber(UserRenamed, membership.rename),
        Subscriber(UserUnreachable, membership.became_unreachable),
        Subscriber(MemberLeft, membership.member_left),
        Subscriber(GroupUpgraded, membership.show_again),
        Subscriber(GroupReopened, membership.show_again),
        Subscriber(GroupShutOut, membership.group_shut_out),
        Subscriber(PostRefused, membership.card_refused),
    ],
    forgets=[Forgets(StoredLobby, membership.forget, game_ids, is_short_lived=True)],
    screens=dict.fromkeys((GroupMatch, PrivateMatch, SoloMatch), lambda _: OrdinaryScreens()),
)
