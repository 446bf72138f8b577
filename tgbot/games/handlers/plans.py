"""⏭: a waiting player's plan. Its moves are built by the question and guess wizards."""

from tgbot.chat.context import UpdateContext
from tgbot.games.handlers import turn, wizards
from tgbot.games.handlers.which_game import choose_match, scene_for
from tgbot.games.screens.plans import dropping
from tgbot.games.service.access import visible_match
from tgbot.games.service.plans import drop_plan
from tgbot.rules.plans import Slot
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.taps import Action, Tap


async def show(context: UpdateContext, tap: Tap) -> None:
    """⏭ stays on the card after each move, so an old one opens the game as it is now."""
    if not (match := await choose_match(context, tap)):
        return
    if not match.may_plan(context.user.id):
        await turn.show(context, tap._replace(action=Action.OPEN, game=match.id))
        return
    scene, to_change = scene_for(context, match), tap.slot is Slot.NEXT
    page = wizards.open_plan(context, scene, to_change=to_change)
    if to_change or context.ephemeral:
        await wizards.show(context, scene, page)
    else:  # A new message, so that the answer on the tapped card stays.
        context.send(page)


async def offer_to_drop(context: UpdateContext, tap: Tap) -> None:
    scene = scene_for(context, await visible_match(context.work, context, tap.game))
    if scene.plan is None:
        raise Refusal(Reason.STALE)
    context.show(dropping(context.t, scene, scene.plan))


async def drop(context: UpdateContext, tap: Tap) -> None:
    drop_plan(
        context.work,
        await visible_match(context.work, context, tap.game),
        context.user.id,
        tap.turn,
    )
    context.notify("notice.plan_dropped")
    await turn.show(context, tap._replace(action=Action.TURN))
