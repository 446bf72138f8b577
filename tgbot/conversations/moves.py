"""/ask, /guess and typed moves: into either wizard and out again."""

from dataclasses import replace

from telegram.ext import MessageHandler, filters

from tgbot.conversations import asking, group_moves, guessing, settings, turn, typed_value
from tgbot.conversations.addressing import addressed, only
from tgbot.conversations.routing import Handler, callback, confidentially, on_commands, on_tap
from tgbot.conversations.typed.guesses import guess_from, numbers_in
from tgbot.conversations.typed.questions import Inexpressible, read_question
from tgbot.conversations.visit import Visit
from tgbot.conversations.wizards import END, wizard
from tgbot.rules.cards import CODE_LENGTH
from tgbot.screens.drafts import GuessDraft
from tgbot.screens.pages import not_understood
from tgbot.screens.taps import Action, Tap


async def ask_command(visit: Visit, tap: Tap) -> object:
    if not visit.confidential:
        await group_moves.ask_command(visit)
        return None
    if not visit.typed:
        return await asking.show_step(visit, tap)
    text, named = await addressed(visit)
    if ended := await typed_value.filled_in(visit, text, named):
        return await asking.show_step(visit, ended)
    return await _typed_question(visit, text, *only(named))


async def guess_command(visit: Visit, _: Tap) -> object:
    if not visit.confidential:
        await group_moves.guess_command(visit)
        return None
    text, named = await addressed(visit)
    return await _typed_guess(visit, numbers_in(text), *only(named))


async def typed_move(visit: Visit, _: Tap) -> object:
    if not visit.confidential:
        await group_moves.reply(visit)
        return None
    if settings.is_answer_to_zone_step(visit):
        await settings.open_menu(visit, Tap(Action.SETTINGS))
        return None
    text, named = await addressed(visit)
    if ended := await typed_value.filled_in(visit, text, named):
        return await asking.show_step(visit, ended)
    numbers = numbers_in(text)
    if numbers and (len(numbers) > 1 or numbers[0] > 99):
        return await _typed_guess(visit, numbers, *only(named))
    return await _typed_question(visit, text, *only(named))


async def back_to_turn(visit: Visit, tap: Tap) -> object:
    await turn.show(visit, tap)
    return END


async def _typed_question(visit: Visit, text: str, game: str, target: int | None) -> object:
    try:
        draft = read_question(text)
    except Inexpressible:
        visit.send(not_understood(visit.t, visit.t("typed.inexpressible")))
        return None
    if draft is None:
        visit.send(not_understood(visit.t, visit.t("typed.unknown")))
        return None
    note = visit.t("typed.partial") if None in (draft.subject, draft.value) else ""
    return await asking.show_step(
        visit, Tap(Action.ASK, game).carrying(replace(draft, target=target)), note
    )


async def _typed_guess(
    visit: Visit, numbers: list[int] | None, game: str, target: int | None
) -> object:
    draft = None if numbers is None else guess_from(numbers)
    is_fine = draft is not None and len(draft.cards) in (0, CODE_LENGTH)
    tap = Tap(Action.GUESS, game).carrying(replace(draft or GuessDraft(), target=target))
    return await guessing.show_step(visit, tap, "" if is_fine else visit.t("typed.bad_guess"))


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
