"""Moves typed where only the player sees the answer: in private, or to their panel."""

from tgbot.chat.context import UpdateContext
from tgbot.chat.wizard import END
from tgbot.games.documents.match import Match
from tgbot.games.handlers import asking, game_meant, guessing, open_draft, turn
from tgbot.games.handlers.typed.reading import (
    MAX_TYPED_LENGTH,
    Understood,
    explanation,
    note_typed,
    readable,
    understand,
)
from tgbot.games.handlers.which_game import (
    is_on_turn,
    match_to_move_in,
    may_move_or_plan,
    scene_for,
)
from tgbot.games.screens import typed
from tgbot.games.screens.game_choice import which_game_for
from tgbot.games.screens.wizard import step_tap
from tgbot.games.service.access import running_here
from tgbot.parser.candidates import ParseContext
from tgbot.parser.meanings import Trouble
from tgbot.parser.reader import read
from tgbot.parser.remarks import says_only
from tgbot.parser.tags import Tag
from tgbot.rules.drafts import GuessDraft, QuestionDraft
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.notices import not_understood
from tgbot.ui.screen import Screen, with_first_line
from tgbot.ui.taps import Action, Tap


async def answer(
    context: UpdateContext, step: Tap | None, shown_game: str, *, as_guess: bool
) -> object:
    """Answer a typed move. `step` is the wizard step that is open, in any game."""
    running = await running_here(context.work, context)
    own = [match for match in running if match.seat_of(context.user.id) is not None]
    replied_to = await game_meant.replied_to(context, own)
    meant = own if replied_to is None else replied_to
    usable = [m for m in meant if may_move_or_plan(context, m)]
    if not usable:
        await _out_of_turn(context, replied_to, as_guess=as_guess)
        return None

    found = await understand(context, meant, step, as_guess=as_guess)
    # A game that awaits a move comes before a plan, unless that plan is half made.
    possible = [each for each in found if each.begun or is_on_turn(context, each.match)]
    possible = possible or [each for each in found if each.match in usable]
    if not possible:
        await _out_of_turn(context, [each.match for each in found], as_guess=as_guess)
        return None
    await note_typed(context, possible)
    chosen = found if len(found) == 1 else [e for e in possible if e.match.id == shown_game]
    if chosen:
        return await _read_in(context, chosen[0], step, as_guess=as_guess)
    if (possible := readable(possible))[0].reading.trouble:
        context.send(
            not_understood(context.t, explanation(context, possible[0].reading, possible[0].match))
        )
        return None
    choice = _choice_among(context, possible)
    for waiting in (each.match for each in found if each.match.id == shown_game):
        label = scene_for(context, waiting).heading.label(context.t)
        choice = with_first_line(context.t, context.t("typed.not_your_turn_in", game=label), choice)
    context.send(choice)
    return None


async def _read_in(
    context: UpdateContext, understood: Understood, step: Tap | None, *, as_guess: bool
) -> object:
    match, reading, begun = understood
    scene, t = scene_for(context, match), context.t
    if step and begun:
        scene = scene.supposing(step.slot)
    if step and begun and begun.is_whole and not as_guess:
        if says_only(Tag.NO, context.typed):
            await turn.show(context, step._replace(action=Action.TURN))
            return END
        if says_only(Tag.YES, context.typed):
            steps = guessing if isinstance(begun, GuessDraft) else asking
            return await steps.show_step(context, step, t("typed.tap_to_confirm"))
    if understood.needs_choice:
        context.send(typed.did_you_mean(t, [(scene, each) for each in understood.drafts], step_tap))
        # More typing continues the only draft, or keeps just the target if there are several.
        first, *others = understood.drafts
        open_draft.expect(context, scene, QuestionDraft(first.target) if others else first)
        return None
    if reading.trouble is Trouble.BAD_GUESS or (as_guess and reading.trouble is Trouble.UNKNOWN):
        return await guessing.show_step(context, scene.tap(Action.GUESS), t("typed.bad_guess"))
    if reading.trouble:
        context.send(not_understood(t, explanation(context, reading, match)))
        return None

    (draft,) = understood.drafts
    # A word or two typed in an open wizard is just its next step, so needs no warning.
    is_short = not (draft.is_whole or type(begun) is type(draft))
    if isinstance(draft, GuessDraft):
        note = t("typed.bad_guess") if is_short else ""
        return await guessing.show_step(context, step_tap(scene, draft), note)
    note = t("typed.partial") if is_short else ""
    return await asking.show_step(context, step_tap(scene, draft), note)


def _choice_among(context: UpdateContext, found: list[Understood]) -> Screen:
    options = [(scene_for(context, each.match), draft) for each in found for draft in each.drafts]
    if any(each.needs_choice for each in found):
        return typed.did_you_mean(context.t, options, step_tap)
    taps = [(scene, step_tap(scene, draft)) for scene, draft in options]
    return which_game_for(context.t, taps, context.owner)


async def _out_of_turn(
    context: UpdateContext, meant: list[Match] | None, *, as_guess: bool
) -> None:
    """Refuse text that looks like a move, with the reason. Otherwise say what can be typed."""
    text = game_meant.named_in(context.typed[:MAX_TYPED_LENGTH], meant or [])[1]
    reading = read(text, ParseContext())
    if as_guess or reading.trouble is not Trouble.UNKNOWN:
        if meant == []:
            raise Refusal(Reason.GAME_OVER)
        await match_to_move_in(context, Tap(Action.ASK, meant[0].id if meant else ""))
    context.send(not_understood(context.t, explanation(context, reading, None)))
