"""What the question and guess wizards share.

Every button carries its game, turn and draft, and is an entry point as well as a step. So any
process can continue a wizard, and only the last tap changes the game.
"""

from dataclasses import replace
from typing import TypeVar

from tgbot.chat.context import UpdateContext
from tgbot.chat.destinations import private_chat, send
from tgbot.chat.wizard import END
from tgbot.games.announcements import panels
from tgbot.games.announcements.scenes import games_of, scene_of
from tgbot.games.documents.match import Match
from tgbot.games.handlers import game_meant, open_draft
from tgbot.games.handlers.typed import edits
from tgbot.games.handlers.which_game import scene_for
from tgbot.games.screens import turn
from tgbot.games.screens.plans import plan_page, slot_offered
from tgbot.games.screens.scene import Scene
from tgbot.games.service.moves import submit_move
from tgbot.games.service.plans import objection_to, save_plan
from tgbot.rules.drafts import Draft, QuestionDraft
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.plans import Plan, Slot
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.screen import Screen, with_first_line
from tgbot.ui.taps import Tap

D = TypeVar("D", bound=Draft)


def aimed(draft: D, scene: Scene) -> D:
    """The draft with its target checked, or filled in if there is only one opponent."""
    opponents = [seat for seat in scene.view.opponents if seat != scene.mover]
    if draft.target is None:
        return replace(draft, target=opponents[0]) if len(opponents) == 1 else draft
    if draft.target not in opponents:
        raise Refusal(Reason.BAD_TARGET)
    return draft


async def show(context: UpdateContext, scene: Scene, step: Screen) -> None:
    """Show a wizard step, with a warning if typed words led to a game other than the last shown."""
    others = (
        {await game_meant.last_shown(context)} - {"", scene.heading.id} if context.typed else ()
    )
    # The last thing shown may not be a game: a list, for example.
    if await context.work.store.get_readable(Match, others):
        step = with_first_line(
            context.t, context.t("typed.other_game", game=scene.heading.label(context.t)), step
        )
    await edits.note_choice(context, scene.heading.id)
    if context.ephemeral:
        step = replace(step, live=panels.half_made_move(scene.heading.id))
    if context.is_edit:
        step = replace(step, retires=scene.heading.id, must_be_seen=True)
    context.show(step)


async def commit(context: UpdateContext, tap: Tap, match: Match, move: Ask | Guess) -> int:
    """Make the confirmed move, or add it to the player's plan."""
    if tap.slot is Slot.NOW:
        await _make(context, match, move)
    elif not context.confidential:
        raise Refusal(Reason.MALFORMED)
    elif match.may_plan(context.user.id):
        save_plan(context.work, match, context.user.id, move, tap.slot, tap.turn)
        page = open_plan(context, scene_for(context, match))
        context.replace(replace(page, retires=match.id, must_be_seen=True))
    elif objection := objection_to(match, Plan(move)):
        # The turn came while the plan was being made, and may have brought news.
        context.say(context.own_t(f"plan.dropped.{objection}"))
    else:
        await _make(context, match, move)
    return END


def open_plan(context: UpdateContext, scene: Scene, *, to_change: bool = False) -> Screen:
    """The plan's page. What the player types next answers the question on it."""
    if slot := slot_offered(scene, to_change=to_change):
        open_draft.expect(context, scene.supposing(slot), QuestionDraft())
    else:
        open_draft.expect_none(context)
    return plan_page(context.t, scene, to_change=to_change)


async def _make(context: UpdateContext, match: Match, move: Ask | Guess) -> None:
    others = await games_of(context.work, context.user) if len(context.user.games) > 1 else []
    waiting = next((s for s in others if s.view.is_my_turn and s.heading.id != match.id), None)

    def tell_mover() -> None:
        if context.private:
            context.replace(_moved(context, match, waiting))
        else:
            _tell_mover_in_group(context, match, move, waiting)

    open_draft.expect_none(context)
    await submit_move(
        context.work, match.id, context.user.id, move, match.game.turn_number, tell_mover
    )
    if not context.ephemeral:
        await panels.move_made_elsewhere(context.work, match, move.player)


def _moved(context: UpdateContext, match: Match, waiting: Scene | None) -> Screen:
    """The card after a move. The first that offers ⏭ to this player says what it does."""
    scene, user = scene_for(context, match), context.user
    if explains := scene.offers_plans and not user.knows_plans:
        user.knows_plans = True
        context.work.store.put(user)
    return turn.moved(context.t, scene, waiting, explains_plans=explains)


def _tell_mover_in_group(
    context: UpdateContext, match: Match, move: Ask | Guess, waiting: Scene | None
) -> None:
    """Show the result of a move made in a group, and on the mover's private turn card as well."""
    private = private_chat(context.user)
    own = scene_of(context.work, match, private)
    if context.user.reachable:
        send(context.work, private.in_place_of_retired(), turn.moved(private.t, own, waiting))
    if context.ephemeral:
        context.replace(_moved(context, match, None))
    # A pop-up too: the card is deleted at once, and a computer's move soon replaces a panel.
    context.answer.text = turn.move_popup(context.own_t, own)
    is_withheld = isinstance(move, Ask) and own.view.rules.answers is not Answers.PUBLIC
    context.answer.show_alert = is_withheld and not context.ephemeral
