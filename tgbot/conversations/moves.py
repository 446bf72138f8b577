"""/ask, /guess and typed moves: into either wizard and out again."""

from dataclasses import replace

from telegram.ext import MessageHandler, filters

from tgbot.conversations import asking, guessing, settings, turn, typed_value
from tgbot.conversations.routing import Handler, callback, in_private, on_commands, on_tap
from tgbot.conversations.typed.guesses import guess_from, numbers_in
from tgbot.conversations.typed.questions import Inexpressible, read_question
from tgbot.conversations.typed.spelling import normalise
from tgbot.conversations.typed.words import is_unknown
from tgbot.conversations.visit import Visit
from tgbot.conversations.wizards import END, wizard
from tgbot.play.access import running_here
from tgbot.rules.cards import CODE_LENGTH
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.drafts import GuessDraft
from tgbot.screens.pages import MAX_TYPED_LENGTH, not_understood
from tgbot.screens.taps import Action, Tap


async def ask_command(visit: Visit, tap: Tap) -> object:
    if not visit.typed:
        return await asking.show_step(visit, tap)
    text, named = await _addressed(visit)
    if ended := await typed_value.filled_in(visit, text, named):
        return await asking.show_step(visit, ended)
    return await _typed_question(visit, text, *_only(named))


async def guess_command(visit: Visit, _: Tap) -> object:
    text, named = await _addressed(visit)
    return await _typed_guess(visit, numbers_in(text), *_only(named))


async def typed_move(visit: Visit, _: Tap) -> object:
    if settings.is_answer_to_zone_step(visit):
        await settings.open_menu(visit, Tap(Action.SETTINGS))
        return None
    text, named = await _addressed(visit)
    if ended := await typed_value.filled_in(visit, text, named):
        return await asking.show_step(visit, ended)
    numbers = numbers_in(text)
    if numbers and (len(numbers) > 1 or numbers[0] > 99):
        return await _typed_guess(visit, numbers, *_only(named))
    return await _typed_question(visit, text, *_only(named))


async def back_to_turn(visit: Visit, tap: Tap) -> object:
    await turn.show(visit, tap)
    return END


async def _addressed(visit: Visit) -> tuple[str, list[tuple[str, int]]]:
    """The typed text without an opponent's name, and the game and seat of each so named."""
    if len(visit.typed) > MAX_TYPED_LENGTH:
        raise Refusal(Reason.TOO_LONG)
    typed = normalise(visit.typed).replace("،", " ").replace(",", " ").replace(":", " ").split()
    named = [
        (match.id, seat)
        for match in await running_here(visit.work, visit)
        if match.seat_of(visit.user.id) == match.game.turn
        for seat in match.game.remaining
        for first_name in normalise(match.players[seat].name).split()[:1]
        if seat != match.game.turn and typed[:1] == [first_name] and is_unknown(first_name)
    ]
    return " ".join(typed[1:]) if named else visit.typed, named


def _only(named: list[tuple[str, int]]) -> tuple[str, int | None]:
    return named[0] if len(named) == 1 else ("", None)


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
    words = filters.UpdateType.MESSAGE & filters.ChatType.PRIVATE & filters.TEXT & ~filters.COMMAND
    back = on_tap(Action.TURN, in_private(back_to_turn))
    # One conversation holds both wizards, since a typed line can lead from either into the other.
    return [
        wizard(
            "move",
            entry_points=[
                *on_commands(Action.ASK, in_private(ask_command)),
                *on_commands(Action.GUESS, in_private(guess_command)),
                on_tap(Action.HINT, in_private(asking.hint)),
                MessageHandler(words, callback(typed_move, Action.ASK)),
                back,
            ],
            states=asking.states() | guessing.states(),
            exits=[back],
        )
    ]
