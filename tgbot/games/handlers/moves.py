"""Routing /ask, /guess, typed moves and their edits into the question and guess wizards."""

from telegram import Message
from telegram.ext import MessageHandler, filters

from tgbot.chat.context import UpdateContext
from tgbot.chat.marks import IS_EDIT
from tgbot.chat.routing import Handler, callback, confidentially, on_command, on_tap
from tgbot.chat.wizard import END, wizard
from tgbot.games.handlers import asking, game_meant, guessing, open_draft, turn
from tgbot.games.handlers.typed import edits, in_group, in_private
from tgbot.games.handlers.typed.reading import step_replied_to
from tgbot.rules.refusal import Refusal
from tgbot.ui.taps import Action, Tap


async def ask_command(context: UpdateContext, tap: Tap) -> object:
    if context.confidential and not context.typed:
        return await asking.show_step(context, tap)
    return await _typed(context)


async def guess_command(context: UpdateContext, tap: Tap) -> object:
    if await _is_taken(context):
        return None
    if context.confidential and not context.typed:
        return await guessing.show_step(context, tap)
    return await _typed(context)


async def typed_move(context: UpdateContext, _: Tap) -> object:
    return None if await _is_taken(context) else await _typed(context)


async def _is_taken(context: UpdateContext) -> bool:
    for take in context.work.features.typed:
        if await take(context):
            await edits.remember_as_taken(context)
            return True
    return False


async def edited(context: UpdateContext, tap: Tap) -> None:
    """Handle an edited message. The new text is read only as a move, never as a command."""
    earlier = await edits.original_of(context)
    assert earlier is not None  # `dispatch` drops any other edit.
    if context.command not in ("", "ask", "guess"):
        context.typed = ""
    if not earlier.has_card:
        await typed_move(context, tap)
        return
    step = await edits.take_back(context, earlier)
    if step:
        open_draft.go_back_to(context, step)
    try:
        await _answer(context, step, earlier.game)
    except Refusal as refusal:  # Caught here, since `dispatch` would roll back `take_back` too.
        context.refuse(refusal)
    await edits.remember(context, step, earlier.game, earlier)


async def back_to_turn(context: UpdateContext, tap: Tap) -> object:
    await turn.show(context, tap)
    return END


async def _typed(context: UpdateContext) -> object:
    step = (
        await open_draft.step_meant(context) if context.confidential else step_replied_to(context)
    )
    shown_game = await edits.game_replied_to(context) or await game_meant.last_shown(context)
    state = await _answer(context, step, shown_game)
    await edits.remember(context, step, shown_game, None)
    return state


async def _answer(context: UpdateContext, step: Tap | None, shown_game: str) -> object:
    assert context.incoming.message is not None
    as_guess = context.command == "guess"
    if not context.confidential:
        await in_group.answer(context, step, shown_game, as_guess=as_guess)
        return None
    context.card = f"typed-{context.incoming.message.message_id}"
    return await in_private.answer(context, step, shown_game, as_guess=as_guess)


class _IsEdit(filters.MessageFilter):
    def filter(self, message: Message) -> bool:
        return IS_EDIT in message.api_kwargs


def handlers() -> list[Handler]:
    words = filters.UpdateType.MESSAGE & filters.TEXT & ~filters.COMMAND
    back = on_tap(Action.TURN, confidentially(back_to_turn))
    return [
        # First, so that an edit is never mistaken for a new message.
        MessageHandler(_IsEdit(), callback(edited, Action.ASK)),
        # One conversation holds both wizards, since typing can lead from either into the other.
        wizard(
            "move",
            entry_points=[
                on_command("ask", Action.ASK, ask_command),
                on_command("guess", Action.GUESS, guess_command),
                on_tap(Action.HINT, confidentially(asking.hint)),
                MessageHandler(words, callback(typed_move, Action.ASK)),
                back,
            ],
            states=asking.states() | guessing.states(),
            exits=[back],
        ),
    ]
