"""The guess wizard."""

from enum import Enum

from tgbot.chat.context import UpdateContext
from tgbot.chat.routing import Handler, confidentially, on_tap
from tgbot.chat.wizard import END
from tgbot.games.handlers import open_draft, wizards
from tgbot.games.handlers.which_game import move_meant, scene_for
from tgbot.games.handlers.wizards import aimed, commit
from tgbot.games.screens.guess import GuessStep, guess_screen, guess_step
from tgbot.games.screens.wizard import target_gone
from tgbot.rules.cards import to_code
from tgbot.rules.drafts import GuessDraft
from tgbot.rules.moves import Guess
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.taps import Action, Tap


async def show_step(context: UpdateContext, tap: Tap, note: str = "") -> object:
    draft = GuessDraft.decode(tap.detail)
    if not (meant := await move_meant(context, tap)):
        return END
    _, scene = meant
    if scene.branch:  # Only a question can follow an answer in a plan.
        scene = scene_for(context, meant[0])
    if (target := draft.target) is not None and target in scene.view.out:
        draft, note = GuessDraft(), target_gone(context.t, scene, target)
    draft = aimed(draft, scene)
    open_draft.expect(context, scene, draft)
    await wizards.show(context, scene, guess_screen(context.t, scene, draft, note))
    return guess_step(draft)


async def confirm(context: UpdateContext, tap: Tap) -> object:
    draft = GuessDraft.decode(tap.detail)
    meant = await move_meant(context, tap) if tap.game else None
    if meant is None or draft.target is None:
        raise Refusal(Reason.MALFORMED)
    match, scene = meant
    return await commit(context, tap, match, Guess(scene.mover, draft.target, to_code(draft.cards)))


def states() -> dict[Enum, list[Handler]]:
    choose = on_tap(Action.GUESS, confidentially(show_step))
    return {
        GuessStep.OPPONENT: [choose],
        GuessStep.KEYPAD: [choose],
        GuessStep.CONFIRM: [on_tap(Action.GUESS_CONFIRMED, confirm), choose],
    }
