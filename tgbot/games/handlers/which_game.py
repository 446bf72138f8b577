"""Which game an update is about, and how its chat may see it."""

from collections.abc import Callable
from functools import partial

from tgbot.chat.context import UpdateContext
from tgbot.games.announcements.scenes import scene_of
from tgbot.games.documents.match import Match
from tgbot.games.handlers import game_meant
from tgbot.games.screens.game_choice import which_game
from tgbot.games.screens.scene import Scene
from tgbot.games.service.access import matches_meant, running_here, watchable_match
from tgbot.games.service.boards import note_panel
from tgbot.games.service.moves import check_may_move
from tgbot.games.service.plans import check_may_plan
from tgbot.rules.plans import Slot
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.taps import Tap


def scene_for(context: UpdateContext, match: Match) -> Scene:
    """The scene for a reply to this update. If that goes to a panel, the panel is tracked."""
    if context.ephemeral:
        note_panel(context.work, match, context.user.id)
    return scene_of(context.work, match, context.destination)


async def choose_match(
    context: UpdateContext,
    tap: Tap,
    fits: Callable[[Match], bool] = lambda _: True,
    otherwise: Reason = Reason.NO_GAME,
) -> Match | None:
    """The game named or replied to, or the only one that fits. Else ask which, and return None."""
    if tap.game:
        return await watchable_match(context.work, context, tap.game)
    fitting = await matches_meant(context.work, context, fits, otherwise)
    replied_to = await game_meant.replied_to(context, await running_here(context.work, context))
    if replied_to == []:
        raise Refusal(Reason.GAME_OVER)
    if replied_to and len(replied_to) == 1:
        fitting = replied_to
    if len(fitting) == 1:
        return fitting[0]
    scenes = [scene_for(context, match) for match in fitting]
    context.send(which_game(context.t, scenes, tap.action, tap.detail, context.owner))
    return None


async def match_to_move_in(context: UpdateContext, tap: Tap) -> Match | None:
    """Like `choose_match`, but refuse unless it is the sender's turn and the button is current."""
    match = await choose_match(context, tap, partial(is_on_turn, context), Reason.NOT_YOUR_TURN)
    if match:
        _check_move(context, match, tap)
    return match


async def move_meant(context: UpdateContext, tap: Tap) -> tuple[Match, Scene] | None:
    """Like `match_to_move_in`, but out of turn the move is a plan. The scene has its slot."""
    running = [] if tap.game else await running_here(context.work, context)
    is_awaited = any(is_on_turn(context, match) for match in running)
    fits = partial(is_on_turn, context) if is_awaited else partial(_may_plan, context)
    if not (match := await choose_match(context, tap, fits, Reason.NOT_YOUR_TURN)):
        return None
    slot = tap.slot
    if not context.tap and slot is Slot.NOW and match.may_plan(context.user.id):
        slot = Slot.NEXT
    if slot is Slot.NOW:
        _check_move(context, match, tap)
    else:
        check_may_plan(match, context.user.id, slot, tap.turn if context.tap else None)
    return match, scene_for(context, match).supposing(slot)


def is_on_turn(context: UpdateContext, match: Match) -> bool:
    return match.seat_of(context.user.id) == match.game.turn


def may_move_or_plan(context: UpdateContext, match: Match) -> bool:
    return is_on_turn(context, match) or _may_plan(context, match)


def _may_plan(context: UpdateContext, match: Match) -> bool:
    return match.may_plan(context.user.id)


def _check_move(context: UpdateContext, match: Match, tap: Tap) -> None:
    # A command or a deep link carries no turn number.
    check_may_move(match, context.user.id, tap.turn if context.tap else None)
    if context.tap and tap.detail and tap.edits != match.edits:
        raise Refusal(Reason.STALE)
