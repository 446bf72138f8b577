"""The question wizard, and the hint that jumps to its last step."""

from enum import Enum

from tgbot.conversations import typed_value, wizards
from tgbot.conversations.routing import Handler, confidentially, on_tap
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import match_to_move_in, scene_for
from tgbot.conversations.wizards import END, aimed, commit_move
from tgbot.play.advice import hint_for
from tgbot.rules.game import check_may_ask
from tgbot.rules.moves import Ask
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.ask import AskStep, all_values_screen, ask_screen, ask_step, hint_screen
from tgbot.screens.drafts import QuestionDraft
from tgbot.screens.taps import Action, Tap
from tgbot.screens.wizard import target_gone


async def show_step(visit: Visit, tap: Tap, note: str = "") -> object:
    draft = QuestionDraft.decode(tap.detail)
    if not (match := await match_to_move_in(visit, tap)):
        return END
    check_may_ask(match.game)
    scene = scene_for(visit, match)
    if (target := draft.target) is not None and target in scene.view.out:
        draft, note = QuestionDraft(), target_gone(visit.t, scene, target)
    draft = aimed(draft, scene)
    step = ask_step(draft, scene.view)
    typed_value.expect(visit, scene, draft)
    if tap.action is Action.ASK_MORE and step is AskStep.REFERENCE:
        await wizards.show(visit, scene, all_values_screen(visit.t, scene, draft))
    else:
        await wizards.show(visit, scene, ask_screen(visit.t, scene, draft, note))
    return step


async def confirm(visit: Visit, tap: Tap) -> object:
    draft = QuestionDraft.decode(tap.detail)
    match = await match_to_move_in(visit, tap) if tap.game else None
    if match is None or draft.target is None:
        raise Refusal(Reason.MALFORMED)
    question = draft.question(scene_for(visit, match).view)
    if question is None:
        raise Refusal(Reason.BAD_REFERENCE)
    return await commit_move(visit, match, Ask(match.game.turn, draft.target, question))


async def hint(visit: Visit, tap: Tap) -> object:
    if not (match := await match_to_move_in(visit, tap)):
        return END
    advice = await hint_for(visit.work, match.id, visit.user.id, tap.turn if visit.tap else None)
    scene = scene_for(visit, match)
    typed_value.note_wizard(visit, scene)
    await wizards.show(visit, scene, hint_screen(visit.t, scene, advice))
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
