"""The core that every mode uses, declared as a `Feature`. Subscribers run in the order listed."""

from tgbot.chat import leaderboards, removals, welcomes
from tgbot.chat.commands import Command, Where
from tgbot.chat.events import UserForgotten, UserReachable, UserRenamed, UserUnreachable
from tgbot.chat.profiles import Group, User
from tgbot.chat.routing import by_a_person, confidentially, for_the_tapper, in_private
from tgbot.feature import Feature, Forgets, Stored, Subscriber
from tgbot.games import events
from tgbot.games.announcements import confirm_cards as stale_cards
from tgbot.games.announcements import group, lost_group, panels, votes
from tgbot.games.announcements import players as tell
from tgbot.games.documents.counts import DailyCount
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.documents.rivalry import Rivalry
from tgbot.games.handlers import (
    asking,
    board,
    cancel,
    confirm_cards,
    extra_time,
    group_changes,
    guessing,
    hand,
    moves,
    plans,
    resign,
    review,
    turn,
)
from tgbot.games.handlers.typed import in_group
from tgbot.games.service import (
    boards,
    cancelling,
    deadlines,
    groups,
    players,
    rating,
    relisting,
    repairs,
    rivalries,
    stuck_computers,
)
from tgbot.games.service.endings import VOTE
from tgbot.store.timers import GAME
from tgbot.ui.taps import Action

CORE = Feature(
    commands=[
        Command("ask", Action.ASK, Where.PRIVATE, 50),
        Command("guess", Action.GUESS, Where.PRIVATE, 60),
        Command("hand", Action.HAND, Where.PRIVATE, 70, help=Where.PRIVATE),
        Command("board", Action.BOARD, Where.BOTH, 140, help=Where.BOTH),
        Command("resign", Action.RESIGN, Where.BOTH, 160, help=Where.BOTH),
        Command("cancel", Action.CANCEL, Where.BOTH, 170, help=Where.GROUP),
    ],
    steps={
        Action.OPEN: confidentially(turn.show),
        Action.NOTEPAD: confidentially(turn.show_notepad),
        Action.HERE: board.play_here,
        Action.ASK: asking.show_step,
        Action.GUESS: guessing.show_step,
        Action.HINT: asking.hint,
        Action.AIM_QUESTION: in_group.aim,
        Action.AIM_GUESS: in_group.aim,
        Action.PLAN: confidentially(plans.show),
        Action.UNPLAN: confidentially(plans.offer_to_drop),
        Action.UNPLAN_CONFIRMED: confidentially(plans.drop),
        Action.EXTEND: confidentially(extra_time.offer),
        Action.EXTEND_CONFIRMED: confidentially(extra_time.confirm),
        Action.HAND: in_private(hand.show),
        Action.PEEK: hand.peek,
        Action.BOARD: for_the_tapper(board.show),
        Action.BOARD_DOWN: board.show,
        Action.BOARD_PAGE: board.turn_page,
        Action.REVIEW: in_private(review.show),
        Action.RESIGN: by_a_person(resign.offer),
        Action.RESIGN_CONFIRMED: resign.confirm,
        Action.CANCEL: cancel.offer,
        Action.CANCEL_CONFIRMED: cancel.confirm,
        Action.CANCEL_REFUSED: cancel.refuse,
        Action.DISMISS: confirm_cards.dismiss,
    },
    links=[Action.OPEN, Action.ASK, Action.GUESS, Action.HAND, Action.BOARD, Action.REVIEW],
    overrides={Action.CANCEL: cancel.dismiss_first},
    handlers=[moves.handlers, group_changes.handlers],
    subscribers=[
        Subscriber(UserRenamed, leaderboards.rename),
        Subscriber(events.Dealt, players.note_dealt),
        Subscriber(events.Dealt, tell.deal),
        Subscriber(events.Dealt, group.call_if_unreachable),
        Subscriber(events.Moved, relisting.after_move),
        Subscriber(events.Moved, rating.count_exit),
        Subscriber(events.Moved, stale_cards.move),
        Subscriber(events.Moved, tell.move),
        Subscriber(events.Moved, panels.move),
        Subscriber(events.Moved, group.turn_over),
        Subscriber(events.Moved, group.call_if_unreachable),
        Subscriber(events.GameScoring, rivalries.count_result),
        Subscriber(events.GameEnded, group.turn_over),
        Subscriber(events.GameEnded, stale_cards.game_over),
        Subscriber(events.GameEnded, votes.game_over),
        Subscriber(events.GameEnded, tell.result),
        Subscriber(events.GameEnded, panels.game_over),
        Subscriber(events.TimeRunningOut, tell.reminder),
        Subscriber(events.TimeRunningOut, group.call_if_unreachable),
        Subscriber(events.ClockRestarted, tell.new_deadline),
        Subscriber(events.TimeGiven, tell.time_given),
        Subscriber(events.TimeGiven, group.deadline_moved),
        Subscriber(events.TimeGiven, panels.refresh),
        Subscriber(events.DeadlineMoved, group.deadline_moved),
        Subscriber(events.DeadlineMoved, panels.refresh),
        Subscriber(events.ComputerStuck, tell.computer_stuck),
        Subscriber(events.BoardWanted, group.board_wanted),
        Subscriber(events.BoardTurnedOff, group.board_turned_off),
        Subscriber(events.CancellationProposed, votes.proposal),
        Subscriber(events.VotesChanged, votes.change),
        Subscriber(events.VotesChanged, panels.refresh),
        Subscriber(events.VoteEnded, votes.ending),
        Subscriber(events.VoteEnded, panels.vote_ended),
        Subscriber(events.PlayerUnreachable, tell.unreachable),
        Subscriber(events.PlayerUnreachable, group.call_if_unreachable),
        Subscriber(events.PlayerReturned, tell.code_again),
        Subscriber(events.PlayerReturned, group.player_returned),
        Subscriber(events.GroupLost, lost_group.group_lost),
        Subscriber(events.GroupRetried, lost_group.group_retried),
        Subscriber(events.NewsRefused, lost_group.news_refused),
        Subscriber(events.ResultRefused, group.result_refused),
        Subscriber(UserRenamed, players.rename),
        Subscriber(UserReachable, players.became_reachable),
        Subscriber(UserUnreachable, players.became_unreachable),
        Subscriber(UserForgotten, players.keep_aliases),
    ],
    timers={
        GAME: deadlines.handle_deadline,
        VOTE: cancelling.expire_vote,
        stuck_computers.COMPUTER: stuck_computers.try_again,
        boards.BOARD: boards.renew,
        groups.GROUP: groups.retry_when_due,
        welcomes.WELCOME: welcomes.unless_upgraded,
        removals.REMOVAL: removals.remove_when_due,
    },
    stored=[
        Stored(Group, repair=leaderboards.repair),
        Stored(Match, repairs.match_timers, repairs.repair_match),
        Stored(StoredLobby, repairs.lobby_timers, repairs.repair_lobby),
        Stored(User, repair=repairs.repair_profile),
        Stored(Group, repair=repairs.repair_profile),
        Stored(Rivalry),
        Stored(DailyCount),
    ],
    forgets=[
        Forgets(Rivalry, rivalries.forget, rivalries.rivalry_ids),
        Forgets(Match, players.forget, players.game_ids),
    ],
)
