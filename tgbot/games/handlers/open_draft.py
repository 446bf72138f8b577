"""The wizard step that a player has open, stored because a typed message carries no draft.

The same note tells /cancel that a wizard is open.
"""

from tgbot.chat.context import UpdateContext
from tgbot.games.documents.match import Match
from tgbot.games.handlers.typed.reading import step_replied_to
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.wizard import step_tap
from tgbot.games.service.access import running_here
from tgbot.games.service.plans import check_may_plan
from tgbot.rules.drafts import Draft, GuessDraft, QuestionDraft
from tgbot.rules.plans import Slot
from tgbot.rules.refusal import Refusal
from tgbot.store.notes import Note
from tgbot.ui.taps import Action, Tap, read_tap


def expect(context: UpdateContext, scene: Scene, draft: Draft) -> None:
    """Store the draft, so that typed words can complete or change it."""
    if isinstance(draft, QuestionDraft) and draft.is_whole and not draft.question(scene.view):
        draft = draft.without_value()
    context.keep_note(Note.DRAFT, step_tap(scene, draft).data())


def note_wizard(context: UpdateContext, scene: Scene) -> None:
    """Record that a wizard is open, at a step that typing cannot complete."""
    context.keep_note(Note.DRAFT, scene.tap(Action.ASK).data())


async def step_meant(context: UpdateContext) -> Tap | None:
    """The step that typed words continue: the confirm card they reply to, or else the open step."""
    if (replied_to := step_replied_to(context)) and replied_to.confirms:
        action = Action.GUESS if replied_to.action.payload is GuessDraft else Action.ASK
        return replied_to._replace(action=action)
    tap = read_tap(await context.note(Note.DRAFT))
    return tap if tap and tap.detail and await open_wizard(context) else None


def go_back_to(context: UpdateContext, step: Tap) -> None:
    context.keep_note(Note.DRAFT, step.data())


async def open_wizard(context: UpdateContext) -> Match | None:
    """The game whose wizard the player has open, as long as its move can still be made."""
    tap = read_tap(await context.note(Note.DRAFT))
    for match in await running_here(context.work, context):
        if tap and match.id == tap.game and _is_current(context, match, tap):
            return match
    return None


def _is_current(context: UpdateContext, match: Match, step: Tap) -> bool:
    if step.slot is Slot.NOW:
        return step.turn == match.game.turn_number
    try:
        check_may_plan(match, context.user.id, step.slot, step.turn)
    except Refusal:
        return False
    return True


async def stop_expecting(context: UpdateContext, closing: str) -> None:
    """Stop typed words from continuing the draft. Close its wizard only if in game `closing`."""
    tap = read_tap(await context.note(Note.DRAFT))
    still_open = tap._replace(detail="").data() if tap and tap.game != closing else ""
    context.keep_note(Note.DRAFT, still_open)


def expect_none(context: UpdateContext) -> None:
    context.keep_note(Note.DRAFT, "")
