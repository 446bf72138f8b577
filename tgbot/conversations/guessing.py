"""The guess wizard."""

from enum import Enum

from tgbot.conversations import typed_value, wizards
from tgbot.conversations.routing import Handler, confidentially, on_tap
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import match_to_move_in, scene_for
from tgbot.conversations.wizards import END, aimed, commit_move
from tgbot.rules.cards import to_code
from tgbot.rules.moves import Guess
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.drafts import GuessDraft
from tgbot.screens.guess import GuessStep, guess_screen, guess_step
from tgbot.screens.taps import Action, Tap
from tgbot.screens.wizard import target_gone


async def show_step(visit: Visit, tap: Tap, note: str = "") -> object:
    draft = GuessDraft.decode(tap.detail)
    if not (match := await match_to_move_in(visit, tap)):
        return END
    scene = scene_for(visit, match)
    if (target := draft.target) is not None and target in scene.view.out:
        draft, note = GuessDraft(), target_gone(visit.t, scene, target)
    draft = aimed(draft, scene)
    typed_value.expect(visit, scene, draft)
    await wizards.show(visit, scene, guess_screen(visit.t, scene, draft, note))
    return guess_step(draft)


async def confirm(visit: Visit, tap: Tap) -> object:
    draft = GuessDraft.decode(tap.detail)
    match = await match_to_move_in(visit, tap) if tap.game else None
    if match is None or draft.target is None:
        raise Refusal(Reason.MALFORMED)
    return await commit_move(
        visit, match, Guess(match.game.turn, draft.target, to_code(draft.cards))
    )


def states() -> dict[Enum, list[Handler]]:
    choose = on_tap(Action.GUESS, confidentially(show_step))
    return {
        GuessStep.OPPONENT: [choose],
        GuessStep.KEYPAD: [choose],
        GuessStep.CONFIRM: [on_tap(Action.GUESS_CONFIRMED, confirm), choose],
    }
