"""Registers tournaments with the bot."""

from functools import partial

from tgbot.chat.commands import Command, Where
from tgbot.chat.events import (
    GroupBanned,
    GroupUpgraded,
    MemberLeft,
    PauseChanged,
    PostRefused,
    UserBanned,
    UserForgotten,
    UserRenamed,
    UserUnreachable,
)
from tgbot.chat.routing import for_the_tapper
from tgbot.feature import Feature, Forgets, Stored, Subscriber
from tgbot.features.tournaments import announcements, events, handlers
from tgbot.features.tournaments.buttons import TournamentAction
from tgbot.features.tournaments.documents import StoredTournament, TournamentMatch
from tgbot.features.tournaments.service import membership, rounds, sign_ups
from tgbot.games.announcements.pages import GamesPage
from tgbot.games.events import GameEnded, StakeAsked, UnlistedGamesAsked

FEATURE = Feature(
    commands=[Command("tournament", TournamentAction.TOURNAMENT, Where.GROUP, 100)],
    steps={
        TournamentAction.TOURNAMENT: handlers.show,
        TournamentAction.SIGN_UP: handlers.sign_up,
        TournamentAction.WITHDRAW: handlers.offer_withdrawal,
        TournamentAction.WITHDRAW_CONFIRMED: handlers.withdraw,
        TournamentAction.TOURNAMENT_OPTIONS: handlers.unfold,
        TournamentAction.SET_TOURNAMENT_OPTION: handlers.set_option,
        TournamentAction.BEGIN_TOURNAMENT: handlers.begin,
        TournamentAction.STOP_TOURNAMENT: handlers.offer_to_stop,
        TournamentAction.STOP_CONFIRMED: handlers.stop,
        TournamentAction.STANDINGS: for_the_tapper(handlers.show_standings),
    },
    links=[TournamentAction.SIGN_UP, TournamentAction.STANDINGS],
    overrides={
        "join": partial(handlers.if_nothing_else, handlers.sign_up),
        "leave": partial(handlers.if_nothing_else, handlers.offer_withdrawal),
        "begin": partial(handlers.if_nothing_else, handlers.begin),
        "cancel": partial(handlers.if_nothing_else, handlers.offer_to_stop),
        "board": handlers.instead_of_the_last_game,
    },
    subscribers=[
        Subscriber(GameEnded, rounds.count_result),
        Subscriber(events.TournamentChanged, announcements.change),
        Subscriber(events.OptionsChanged, announcements.options_changed),
        Subscriber(events.ConfirmationWanted, announcements.confirmation_wanted),
        Subscriber(events.NotConfirmed, announcements.not_confirmed),
        Subscriber(events.RoundPaired, announcements.round_paired),
        Subscriber(events.DroppedForAbsence, announcements.dropped),
        Subscriber(events.TournamentEnded, announcements.ending),
        Subscriber(events.PodiumRetryDue, announcements.podium),
        Subscriber(PostRefused, rounds.podium_refused),
        Subscriber(StakeAsked, membership.note_stake),
        Subscriber(UnlistedGamesAsked, membership.add_games),
        Subscriber(PauseChanged, announcements.pause_changed),
        Subscriber(UserBanned, membership.user_banned),
        Subscriber(GroupBanned, membership.group_banned),
        Subscriber(MemberLeft, membership.member_left),
        Subscriber(GroupUpgraded, membership.follow_upgrade),
        Subscriber(UserRenamed, membership.rename),
        Subscriber(UserUnreachable, membership.became_unreachable),
        Subscriber(UserForgotten, announcements.user_forgotten),
        Subscriber(GamesPage, announcements.on_games_page),
    ],
    timers={
        rounds.TOURNAMENT: rounds.on_timer,
        sign_ups.CHANGES: sign_ups.tell_of_changes_later,
        sign_ups.ROLL_CALL: sign_ups.end_roll_call,
    },
    stored=[Stored(StoredTournament, rounds.timers_of, membership.repair)],
    forgets=[Forgets(StoredTournament, membership.forget, rounds.ids_for)],
    screens={TournamentMatch: announcements.screens_for},
)
