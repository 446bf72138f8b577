"""Moves typed where only their player sees the answer: in private, or to their panel."""

from tgbot.conversations import asking, game_meant, guessing, turn, typed_value
from tgbot.conversations.typed.candidates import Setting
from tgbot.conversations.typed.meanings import Trouble
from tgbot.conversations.typed.reader import read
from tgbot.conversations.typed.remarks import says_only
from tgbot.conversations.typed.tags import Tag
from tgbot.conversations.understanding import (
    Understood,
    explanation,
    is_on_turn,
    readable,
    understand,
)
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import match_to_move_in, scene_for
from tgbot.conversations.wizards import END
from tgbot.play.access import running_here
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import typed
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.game_list import which_game_for
from tgbot.screens.pages import MAX_TYPED_LENGTH, not_understood
from tgbot.screens.screen import Screen, led_by
from tgbot.screens.taps import Action, Tap
from tgbot.screens.wizard import step_tap
from tgbot.store.documents import Match


async def answer(visit: Visit, step: Tap | None, in_sight: str, *, as_guess: bool) -> object:
    """`step` is the one that they have open, in any game. `in_sight` is the game last shown."""
    running = await running_here(visit.work, visit)
    own = [match for match in running if match.seat_of(visit.user.id) is not None]
    replied_to = await game_meant.replied_to(visit, own)
    meant = own if replied_to is None else replied_to
    if not any(is_on_turn(visit, match) for match in meant):
        await _out_of_turn(visit, replied_to, as_guess=as_guess)
        return None

    found = await understand(visit, meant, step, as_guess=as_guess)
    possible = [each for each in found if is_on_turn(visit, each.match)]
    if not possible:
        await _out_of_turn(visit, [each.match for each in found], as_guess=as_guess)
        return None
    chosen = found if len(found) == 1 else [e for e in possible if e.match.id == in_sight]
    if chosen:
        return await _read_in(visit, chosen[0], step, as_guess=as_guess)
    if (possible := readable(possible))[0].reading.trouble:
        visit.send(
            not_understood(visit.t, explanation(visit, possible[0].reading, possible[0].match))
        )
        return None
    choice = _choice_among(visit, possible)
    for waiting in (each.match for each in found if each.match.id == in_sight):
        label = scene_for(visit, waiting).heading.label(visit.t)
        choice = led_by(visit.t, visit.t("typed.not_your_turn_in", game=label), choice)
    visit.send(choice)
    return None


async def _read_in(
    visit: Visit, understood: Understood, step: Tap | None, *, as_guess: bool
) -> object:
    match, reading, begun = understood
    scene, t = scene_for(visit, match), visit.t
    if step and begun and begun.is_whole and not as_guess:
        if says_only(Tag.NO, visit.typed):
            await turn.show(visit, step._replace(action=Action.TURN))
            return END
        if says_only(Tag.YES, visit.typed):
            steps = guessing if isinstance(begun, GuessDraft) else asking
            return await steps.show_step(visit, step, t("typed.tap_to_confirm"))
    if understood.needs_choice:
        visit.send(_choice_among(visit, [understood]))
        # Typing can go on from the only one, or from its target.
        first, *others = understood.drafts
        typed_value.expect(visit, scene, QuestionDraft(first.target) if others else first)
        return None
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
    note = t("typed.partial") if is_short else ""
    return await asking.show_step(visit, step_tap(scene, draft), note)


def _choice_among(visit: Visit, found: list[Understood]) -> Screen:
    options = [(scene_for(visit, each.match), draft) for each in found for draft in each.drafts]
    if any(each.needs_choice for each in found):
        return typed.did_you_mean(visit.t, options, step_tap)
    taps = [(scene, step_tap(scene, draft)) for scene, draft in options]
    return which_game_for(visit.t, taps, visit.owner)


async def _out_of_turn(visit: Visit, meant: list[Match] | None, *, as_guess: bool) -> None:
    """What looks like a move is told why it cannot be made; anything else, what could be typed."""
    text = game_meant.named_in(visit.typed[:MAX_TYPED_LENGTH], meant or [])[1]
    reading = read(text, Setting())
    if as_guess or reading.trouble is not Trouble.UNKNOWN:
        if meant == []:
            raise Refusal(Reason.GAME_OVER)
        await match_to_move_in(visit, Tap(Action.ASK, meant[0].id if meant else ""))
    visit.send(not_understood(visit.t, explanation(visit, reading, None)))
