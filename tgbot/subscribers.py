"""Everything that follows from an event, in the order that it is done."""

from typing import Any

from tgbot.announcements import (
    confirm_cards,
    games,
    group_play,
    groups,
    lobbies,
    panels,
    removals,
    votes,
)
from tgbot.play import events, predictions, ratings, statistics
from tgbot.play.work import Subscriber

SUBSCRIBERS: tuple[Subscriber[Any], ...] = (
    Subscriber(events.Dealt, games.deal),
    Subscriber(events.Dealt, group_play.call_if_unreachable),
    Subscriber(events.Moved, games.move),
    Subscriber(events.Moved, panels.move),
    Subscriber(events.Moved, group_play.turn_over),
    Subscriber(events.Moved, group_play.call_if_unreachable),
    Subscriber(events.Ended, statistics.count_result),
    Subscriber(events.Ended, ratings.rate_result),
    Subscriber(events.Ended, predictions.count_result),
    Subscriber(events.Ended, group_play.turn_over),
    Subscriber(events.Ended, confirm_cards.game_over),
    Subscriber(events.Ended, votes.game_over),
    Subscriber(events.Ended, games.result),
    Subscriber(events.Ended, panels.game_over),
    Subscriber(events.TimeRunningOut, games.reminder),
    Subscriber(events.TimeRunningOut, group_play.call_if_unreachable),
    Subscriber(events.BoardWanted, group_play.board_wanted),
    Subscriber(events.BoardTurnedOff, group_play.board_turned_off),
    Subscriber(events.ClockRestarted, games.new_deadline),
    Subscriber(events.ComputerStuck, games.computer_stuck),
    Subscriber(events.CancellationProposed, votes.proposal),
    Subscriber(events.VotesChanged, votes.change),
    Subscriber(events.VoteEnded, votes.ending),
    Subscriber(events.PlayerUnreachable, games.unreachable),
    Subscriber(events.PlayerUnreachable, group_play.call_if_unreachable),
    Subscriber(events.PlayerReturned, games.code_again),
    Subscriber(events.GroupLost, groups.group_lost),
    Subscriber(events.GroupRetried, groups.group_retried),
    Subscriber(events.ResultRefused, group_play.result_refused),
    Subscriber(events.Undelivered, groups.undelivered),
    Subscriber(events.GroupWelcomed, groups.welcome),
    Subscriber(events.MessageOutdated, removals.outdated_message),
    Subscriber(events.LobbyChanged, lobbies.change),
    Subscriber(events.RematchOffered, lobbies.rematch_offer),
    Subscriber(events.LobbyClosed, confirm_cards.lobby_closed),
    Subscriber(events.LobbyClosed, lobbies.closing),
    Subscriber(events.JoiningFromPrivate, lobbies.seat_taken),
    Subscriber(events.LeftLobby, lobbies.seat_left),
)
