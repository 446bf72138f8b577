"""Looking at games without changing them: the turn card, the hand, the history, the review."""

import asyncio

from tgbot.conversations.finding import choose_match, running_here, scene_for, seat_in, tapped_match
from tgbot.conversations.routing import Handler, in_private, on_both, on_tap
from tgbot.conversations.visit import Visit
from tgbot.deduction.review import review
from tgbot.play import groups, people
from tgbot.rules.game import Status
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import game_list, turn
from tgbot.screens import review as review_screens
from tgbot.screens.board import board
from tgbot.screens.taps import Action, Tap


async def show_turn(visit: Visit, tap: Tap) -> None:
    if match := await choose_match(visit, tap):
        scene = scene_for(visit, match)
        card = turn.turn_card(visit.t, scene) if scene.view.is_running else board(visit.t, scene)
        (visit.show if tap.action is Action.TURN else visit.send)(card)


async def show_hand(visit: Visit, tap: Tap) -> None:
    if match := await choose_match(visit, tap):
        visit.send(turn.hand(visit.t, scene_for(visit, match)))


async def peek(visit: Visit, tap: Tap) -> None:
    match = await tapped_match(visit, tap)
    visit.answer.text = turn.hand_popup(visit.own_t, visit.work.scene(match, seat_in(visit, match)))
    visit.answer.show_alert = True


async def show_board(visit: Visit, tap: Tap) -> None:
    if visit.group and not visit.tap:
        # A way back for games that left the group: if it is still shut, they leave again.
        await groups.let_back_in(visit.work, visit.group)
    if not tap.game and not await running_here(visit):
        tap = tap._replace(game=(visit.group or visit.user).last_game)
    if match := await choose_match(visit, tap):
        visit.send(board(visit.t, scene_for(visit, match)))


async def turn_page(visit: Visit, tap: Tap) -> None:
    visit.show(board(visit.t, scene_for(visit, await tapped_match(visit, tap)), tap.number()))


async def show_games(visit: Visit, _: Tap) -> None:
    visit.send(game_list.my_games(visit.t, await people.games_of(visit.work, visit.user)))


async def show_review(visit: Visit, tap: Tap) -> None:
    match = await tapped_match(visit, tap)
    if match.game.status is Status.RUNNING:
        raise Refusal(Reason.STILL_RUNNING)
    findings = await asyncio.to_thread(review, match.game, seat_in(visit, match))
    scene = scene_for(visit, match)
    visit.send(review_screens.chart(visit.t, scene, findings))
    visit.send(review_screens.verdict(visit.t, scene, findings))


def handlers() -> list[Handler]:
    return [
        on_tap(Action.OPEN, in_private(show_turn)),
        on_tap(Action.PEEK, peek),
        on_tap(Action.BOARD_PAGE, turn_page),
        on_tap(Action.REVIEW, in_private(show_review)),
        *on_both("hand", Action.HAND, in_private(show_hand)),
        *on_both("board", Action.BOARD, show_board),
        *on_both("games", Action.GAMES, in_private(show_games)),
    ]
