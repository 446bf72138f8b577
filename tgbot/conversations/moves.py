"""/ask, /guess and typed moves: into either wizard and out again."""

from telegram.ext import MessageHandler, filters

from tgbot.conversations import asking, group_moves, guessing, settings, turn, typed_value
from tgbot.conversations.routing import Handler, callback, confidentially, on_commands, on_tap
from tgbot.conversations.typed.candidates import Setting
from tgbot.conversations.typed.meanings import Trouble
from tgbot.conversations.typed.reader import read
from tgbot.conversations.typed.remarks import says_only
from tgbot.conversations.typed.tags import Tag
from tgbot.conversations.understanding import (
    Understood,
    draft_in,
    explanation,
    is_on_turn,
    understand,
)
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import match_to_move_in, scene_for
from tgbot.conversations.wizards import END, wizard
from tgbot.play.access import running_here
from tgbot.screens import daily, typed
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.game_list import which_game_for
from tgbot.screens.pages import MAX_TYPED_LENGTH, not_understood
from tgbot.screens.taps import Action, Tap
from tgbot.screens.wizard import step_tap


async def ask_command(visit: Visit, tap: Tap) -> object:
    if not visit.confidential:
        await group_moves.ask_command(visit)
        return None
    return await (_typed(visit) if visit.typed else asking.show_step(visit, tap))


async def guess_command(visit: Visit, _: Tap) -> object:
    if not visit.confidential:
        await group_moves.guess_command(visit)
        return None
    if visit.typed:
        return await _typed(visit, as_guess=True)
    return await guessing.show_step(visit, Tap(Action.GUESS))


async def typed_move(visit: Visit, _: Tap) -> object:
    if not visit.confidential:
        await group_moves.reply(visit)
        return None
    if settings.is_answer_to_zone_step(visit):
        await settings.open_menu(visit, Tap(Action.SETTINGS))
        return None
    return await _typed(visit)


async def back_to_turn(visit: Visit, tap: Tap) -> object:
    await turn.show(visit, tap)
    return END


async def _typed(visit: Visit, *, as_guess: bool = False) -> object:
    running = await running_here(visit.work, visit)
    if not (matches := [match for match in running if is_on_turn(visit, match)]):
        await _out_of_turn(visit, as_guess=as_guess)
        return None
    step = await typed_value.open_step(visit)
    if step and draft_in(step).is_whole and not as_guess and len(visit.typed) <= MAX_TYPED_LENGTH:
        if says_only(Tag.NO, visit.typed):
            return await back_to_turn(visit, step._replace(action=Action.TURN))
        if says_only(Tag.YES, visit.typed):
            steps = guessing if step.action in GuessDraft.actions else asking
            return await steps.show_step(visit, step, visit.t("typed.tap_to_confirm"))
    found = await understand(visit, matches, step, as_guess=as_guess)
    options = [(scene_for(visit, each.match), draft) for each in found for draft in each.drafts]
    if any(each.needs_choice for each in found):
        visit.send(typed.did_you_mean(visit.t, options, step_tap))
        if len(found) == 1:  # Typing can go on from the only choice, or from whom they are for.
            scene, draft = options[0]
            draft = draft if len(options) == 1 else QuestionDraft(draft.target)
            await typed_value.expect(visit, scene, draft)
    elif len(found) > 1:
        taps = [(scene, step_tap(scene, draft)) for scene, draft in options]
        visit.send(which_game_for(visit.t, taps, visit.owner))
    elif not step and any(not each.day for each in running) and _is_a_daily_guess(found[0]):
        scene, draft = options[0]
        visit.send(daily.meant_for_it(visit.t, scene, step_tap(scene, draft)))
    else:
        return await _go_on(visit, found[0], as_guess=as_guess)
    return None


def _is_a_daily_guess(understood: Understood) -> bool:
    """A try is always on turn, so it would catch a guess that was meant for another game."""
    drafts = understood.drafts if understood.match.day else []
    return any(isinstance(draft, GuessDraft) and draft.is_whole for draft in drafts)


async def _go_on(visit: Visit, understood: Understood, *, as_guess: bool) -> object:
    (match, reading, begun), t = understood, visit.t
    scene = scene_for(visit, match)
    if reading.trouble is Trouble.BAD_GUESS or (as_guess and reading.trouble is Trouble.UNKNOWN):
        return await guessing.show_step(visit, scene.tap(Action.GUESS), t("typed.bad_guess"))
    if reading.trouble:
        visit.send(not_understood(t, explanation(visit, reading, match)))
        return None
    (draft,) = understood.drafts
    # A word or two in an open wizard are one more step of it, and need no apology.
    is_short = not (draft.is_whole or type(begun) is type(draft))
    if isinstance(draft, GuessDraft):
        note = t("typed.bad_guess") if is_short else ""
        return await guessing.show_step(visit, step_tap(scene, draft), note)
    return await asking.show_step(
        visit, step_tap(scene, draft), t("typed.partial") if is_short else ""
    )


async def _out_of_turn(visit: Visit, *, as_guess: bool) -> None:
    """What looks like a move is told why it cannot be made; anything else, what could be typed."""
    reading = read(visit.typed[:MAX_TYPED_LENGTH], Setting())
    if as_guess or reading.trouble is not Trouble.UNKNOWN:
        await match_to_move_in(visit, Tap(Action.ASK))
    visit.send(not_understood(visit.t, explanation(visit, reading, None)))


def handlers() -> list[Handler]:
    words = filters.UpdateType.MESSAGE & filters.TEXT & ~filters.COMMAND
    back = on_tap(Action.TURN, confidentially(back_to_turn))
    # One conversation holds both wizards, since a typed line can lead from either into the other.
    return [
        wizard(
            "move",
            entry_points=[
                *on_commands(Action.ASK, ask_command),
                *on_commands(Action.GUESS, guess_command),
                on_tap(Action.HINT, confidentially(asking.hint)),
                MessageHandler(words, callback(typed_move, Action.ASK)),
                back,
            ],
            states=asking.states() | guessing.states(),
            exits=[back],
        )
    ]
