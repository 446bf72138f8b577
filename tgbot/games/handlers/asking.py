"""The question wizard, and the hint that jumps to its last step."""

from enum import Enum

from tgbot.chat.context import UpdateContext
from tgbot.chat.routing import Handler, confidentially, on_tap
from tgbot.chat.wizard import END
from tgbot.games.handlers import open_draft, wizards
from tgbot.games.handlers.which_game import match_to_move_in, move_meant, scene_for
from tgbot.games.handlers.wizards import aimed, commit
from tgbot.games.screens.ask import AskStep, ask_screen, ask_step, hint_screen
from tgbot.games.screens.wizard import target_gone
from tgbot.games.service.advice import hint_for
from tgbot.rules.drafts import QuestionDraft
from tgbot.rules.game import check_may_ask
from tgbot.rules.moves import Ask
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.taps import Action, Tap


async def show_step(context: UpdateContext, tap: Tap, note: str = "") -> object:
    draft = QuestionDraft.decode(tap.detail)
    if not (meant := await move_meant(context, tap)):
        return END
    match, scene = meant
    check_may_ask(match.game)
    if (target := draft.target) is not None and target in scene.view.out:
        draft, note = QuestionDraft(), target_gone(context.t, scene, target)
    draft = aimed(draft, scene)
    open_draft.expect(context, scene, draft)
    await wizards.show(context, scene, ask_screen(context.t, scene, draft, note))
    return ask_step(draft, scene.view)


async def confirm(context: UpdateContext, tap: Tap) -> object:
    draft = QuestionDraft.decode(tap.detail)
    meant = await move_meant(context, tap) if tap.game else None
    if meant is None or draft.target is None:
        raise Refusal(Reason.MALFORMED)
    match, scene = meant
    question = draft.question(scene.view)
    if question is None:
        raise Refusal(Reason.BAD_REFERENCE)
    return await commit(context, tap, match, Ask(scene.mover, draft.target, question))


async def hint(context: UpdateContext, tap: Tap) -> object:
    if not (match := await match_to_move_in(context, tap)):
        return END
    advice = await hint_for(
        context.work, match.id, context.user.id, tap.turn if context.tap else None
    )
    scene = scene_for(context, match)
    open_draft.note_wizard(context, scene)
    await wizards.show(context, scene, hint_screen(context.t, scene, advice))
    return AskStep.CONFIRM


def states() -> dict[Enum, list[Handler]]:
    choose = on_tap(Action.ASK, confidentially(show_step))
    return {
        AskStep.OPPONENT: [choose],
        AskStep.SUBJECT: [choose],
        AskStep.RELATION: [choose],
        AskStep.REFERENCE: [choose, on_tap(Action.ASK_MORE, confidentially(show_step))],
        AskStep.CONFIRM: [on_tap(Action.ASK_CONFIRMED, confirm), choose],
    }
