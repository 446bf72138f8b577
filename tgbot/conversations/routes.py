"""Which step handles each action, whether it comes as a button, a command or a deep link."""

from collections.abc import Iterable

from tgbot.conversations import (
    asking,
    board,
    cancel,
    confirm_cards,
    daily,
    forget,
    games,
    group_moves,
    guessing,
    hand,
    help_pages,
    inline,
    language,
    lobby,
    matchmaking,
    membership,
    moves,
    rematch,
    resign,
    review,
    scores,
    settings,
    solo,
    spectators,
    tournament,
    turn,
    typed_commands,
    welcome,
)
from tgbot.conversations.fallbacks import or_the_tournament
from tgbot.conversations.routing import (
    Handler,
    Step,
    by_a_person,
    confidentially,
    for_the_tapper,
    in_private,
    on_commands,
    on_tap,
)
from tgbot.conversations.visit import Visit
from tgbot.screens.commands import LINKED
from tgbot.screens.taps import Action, Tap, read_link


async def start(visit: Visit, tap: Tap) -> None:
    link = read_link(visit.typed)
    if visit.private and link and link.action in DEEP_LINKS:
        await welcome.follow_link(visit, link, DEEP_LINKS[link.action])
    else:
        await welcome.show(visit, tap)


async def play_here(visit: Visit, tap: Tap) -> None:
    await board.remove_if_stray(visit, tap)
    await STEPS[Action.OPEN](visit, tap)


STEPS: dict[Action, Step] = {
    Action.NEW_GAME: lobby.new_game,
    Action.JOIN: or_the_tournament(lobby.join, tournament.sign_up),
    Action.LEAVE: or_the_tournament(lobby.leave, tournament.offer_withdrawal),
    Action.BEGIN: or_the_tournament(lobby.begin, tournament.begin),
    Action.SET_OPTION: lobby.set_option,
    Action.ADD_COMPUTER: lobby.add_computer,
    Action.DROP_COMPUTER: lobby.drop_computer,
    Action.FREE_SEATS: lobby.free_seats,
    Action.CLOSE_LOBBY: lobby.close,
    Action.CLOSE_CONFIRMED: lobby.confirm_close,
    Action.LOBBY: in_private(lobby.show),
    Action.LOBBY_OPTIONS: lobby.unfold,
    Action.LOBBY_COMPUTERS: lobby.show_computers,
    Action.REMATCH: rematch.ask_for,
    Action.SOLO: in_private(solo.begin),
    Action.LESSON: in_private(solo.begin_lesson),
    Action.OPEN: confidentially(turn.show),
    Action.HERE: play_here,
    Action.AIM_QUESTION: group_moves.aim,
    Action.AIM_GUESS: group_moves.aim,
    Action.PREDICT: confidentially(spectators.offer_prediction),
    Action.PREDICT_CONFIRMED: confidentially(spectators.predict),
    Action.HAND: in_private(hand.show),
    Action.PEEK: hand.peek,
    Action.BOARD: for_the_tapper(board.show),
    Action.BOARD_DOWN: board.show,
    Action.BOARD_PAGE: board.turn_page,
    Action.GAMES: in_private(games.show),
    Action.REVIEW: in_private(review.show),
    Action.RESIGN: by_a_person(resign.offer),
    Action.RESIGN_CONFIRMED: resign.confirm,
    Action.CANCEL: or_the_tournament(cancel.offer, tournament.offer_to_stop),
    Action.CANCEL_CONFIRMED: cancel.confirm,
    Action.CANCEL_REFUSED: cancel.refuse,
    Action.FORGET: in_private(forget.offer),
    Action.FORGET_CONFIRMED: in_private(forget.confirm),
    Action.DISMISS: confirm_cards.dismiss,
    Action.START: start,
    Action.SKIP_LESSON: in_private(welcome.skip_lesson),
    Action.HELP: for_the_tapper(help_pages.help_page),
    Action.RULES: for_the_tapper(help_pages.rules),
    Action.PRIVACY: for_the_tapper(help_pages.privacy),
    Action.STATS: by_a_person(for_the_tapper(scores.stats)),
    Action.TOP: scores.top,
    Action.LANGUAGE: language.choose,
    Action.DAILY: daily.show,
    Action.DAILY_BY_CARD: daily.come_by_card,
    Action.NUDGE: in_private(daily.set_nudge),
    Action.TOURNAMENT: tournament.show,
    Action.SIGN_UP: tournament.sign_up,
    Action.WITHDRAW: tournament.offer_withdrawal,
    Action.WITHDRAW_CONFIRMED: tournament.withdraw,
    Action.TOURNAMENT_OPTIONS: tournament.unfold,
    Action.SET_TOURNAMENT_OPTION: tournament.set_option,
    Action.BEGIN_TOURNAMENT: tournament.begin,
    Action.STOP_TOURNAMENT: tournament.offer_to_stop,
    Action.STOP_CONFIRMED: tournament.stop,
    Action.STANDINGS: for_the_tapper(tournament.show_standings),
    Action.COMPUTERS: in_private(solo.choose),
    Action.PLAY: in_private(matchmaking.show),
    Action.SEEK: in_private(matchmaking.seek),
    Action.STOP_SEEKING: in_private(matchmaking.stop),
    Action.LADDER: in_private(matchmaking.show_ladder),
    Action.ACCEPT: inline.accept_by_link,
}
"""All but the steps of wizards, which `moves.py` and `settings.py` declare."""

_FIRST_STEPS: dict[Action, Step] = {Action.ASK: asking.show_step, Action.GUESS: guessing.show_step}
DEEP_LINKS = {action: (STEPS | _FIRST_STEPS)[action] for action in LINKED}


def handlers_for(actions: Iterable[Action]) -> list[Handler]:
    return [
        handler
        for action in actions
        for handler in (on_tap(action, STEPS[action]), *on_commands(action, STEPS[action]))
    ]


def handlers() -> list[Handler]:
    # The move wizard is early, since most updates are its steps.
    by_name = typed_commands.handler(
        STEPS | _FIRST_STEPS | {Action.HINT: asking.hint, Action.SETTINGS: settings.open_menu}
    )
    return [
        moves.edit_handler(),
        by_name,
        *moves.handlers(),
        *handlers_for(STEPS),
        *settings.handlers(),
        *membership.handlers(),
    ]
