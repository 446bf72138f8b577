"""/ask, /guess and typed moves: into either wizard and out again."""

from telegram import Message
from telegram.ext import MessageHandler, filters

from tgbot.conversations import (
    asking,
    edits,
    game_meant,
    group_moves,
    guessing,
    private_moves,
    settings,
    turn,
    typed_value,
)
from tgbot.conversations.marks import IS_EDIT
from tgbot.conversations.routing import Handler, callback, confidentially, on_commands, on_tap
from tgbot.conversations.understanding import step_replied_to
from tgbot.conversations.visit import Visit
from tgbot.conversations.wizards import END, wizard
from tgbot.rules.refusal import Refusal
from tgbot.screens.taps import Action, Tap


async def ask_command(visit: Visit, tap: Tap) -> object:
    if visit.confidential and not visit.typed:
        return await asking.show_step(visit, tap)
    return await _typed(visit)


async def guess_command(visit: Visit, tap: Tap) -> object:
    if visit.confidential and not visit.typed:
        return await guessing.show_step(visit, tap)
    return await _typed(visit)


async def typed_move(visit: Visit, _: Tap) -> object:
    if settings.is_answer_to_zone_step(visit):
        await settings.open_menu(visit, Tap(Action.SETTINGS))
        return None
    return await _typed(visit)


async def edited(visit: Visit, _: Tap) -> None:
    """It is read again only as a move, never as a command."""
    earlier = await edits.original_of(visit)
    assert earlier is not None  # `dispatch` drops any other edit.
    if visit.command not in ("", "ask", "guess"):
        visit.typed = ""
    if not earlier.has_card:
        await _typed(visit)
        return
    step = await edits.take_back(visit, earlier)
    if step:
        typed_value.go_back_to(visit, step)
    try:
        await _answer(visit, step, earlier.game)
    except Refusal as refusal:  # Here, since a refusal further out would undo the taking back.
        visit.refuse(refusal.reason)
    await edits.remember(visit, step, earlier.game, earlier)


async def back_to_turn(visit: Visit, tap: Tap) -> object:
    await turn.show(visit, tap)
    return END


async def _typed(visit: Visit) -> object:
    step = await typed_value.step_meant(visit) if visit.confidential else step_replied_to(visit)
    in_sight = await edits.game_replied_to(visit) or await game_meant.last_shown(visit)
    state = await _answer(visit, step, in_sight)
    await edits.remember(visit, step, in_sight, None)
    return state


async def _answer(visit: Visit, step: Tap | None, in_sight: str) -> object:
    assert visit.event.message is not None
    as_guess = visit.command == "guess"
    if not visit.confidential:
        await group_moves.answer(visit, step, in_sight, as_guess=as_guess)
        return None
    visit.card = f"typed-{visit.event.message.message_id}"
    return await private_moves.answer(visit, step, in_sight, as_guess=as_guess)


class _IsEdit(filters.MessageFilter):
    def filter(self, message: Message) -> bool:
        return IS_EDIT in message.api_kwargs


def edit_handler() -> Handler:
    """It must come before every other, so that no edit is taken for a new message."""
    return MessageHandler(_IsEdit(), callback(edited, Action.ASK))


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
