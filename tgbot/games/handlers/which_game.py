"""Which game an update is about, and how its chat may see it."""

from collections.abc import Callable

from tgbot.chat.context import UpdateContext
from tgbot.games.announcements.scenes import scene_of
from tgbot.games.documents.match import Match
from tgbot.games.handlers import game_meant
from tgbot.games.screens.game_choice import which_game
from tgbot.games.screens.scene import Scene
from tgbot.games.service.access import matches_meant, running_here, watchable_match
from tgbot.games.service.boards import note_panel
from tgbot.games.service.moves import check_may_move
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
    match = await choose_match(
        context, tap, lambda m: m.seat_of(context.user.id) == m.game.turn, Reason.NOT_YOUR_TURN
    )
    if match:
        # A command or a deep link carries no turn number.
        check_may_move(match, context.user.id, tap.turn if context.tap else None)
        if context.tap and tap.detail and tap.edits != match.edits:
            raise Refusal(Reason.STALE)
    return match
