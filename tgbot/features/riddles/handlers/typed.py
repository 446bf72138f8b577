"""A riddle's answer, typed or sent with /guess."""

from contextlib import suppress
from dataclasses import replace

from tgbot.chat.context import UpdateContext
from tgbot.features.riddles.announcements import scene_of
from tgbot.features.riddles.buttons import RiddleAction
from tgbot.features.riddles.documents import StoredRiddle
from tgbot.features.riddles.screens import cards
from tgbot.features.riddles.service import alone, requests, together
from tgbot.games.handlers import game_meant
from tgbot.games.handlers.typed.reading import MAX_TYPED_LENGTH
from tgbot.games.service.access import running_here
from tgbot.parser.candidates import ParseContext
from tgbot.parser.reader import read
from tgbot.rules.cards import to_code
from tgbot.rules.drafts import GuessDraft
from tgbot.rules.refusal import Refusal
from tgbot.ui.screen import SEVERAL_GAMES, with_first_line


async def take(context: UpdateContext) -> bool:
    """Take a message that replies to a riddle, or that can be for no game."""
    taps = game_meant.taps_replied_to(context)
    replied_to = next((t.game for t in taps if isinstance(t.action, RiddleAction) and t.game), "")
    if not (riddle_id := replied_to or await _riddle_meant(context)):
        return False
    if context.confidential:
        await _offer_to_confirm(context, riddle_id)
    elif draft := _answer_in(context):
        # No ✅ and no refusal: a message for each member who answers would flood the group.
        with suppress(Refusal):
            await requests.answer(context.work, context, riddle_id, to_code(draft.cards))
    elif context.command:
        context.notify("riddle.how_to_guess")
    return True


async def _offer_to_confirm(context: UpdateContext, riddle_id: str) -> None:
    stored, draft = await requests.answerable(context.work, context, riddle_id), _answer_in(context)
    step = cards.answering(context.t, scene_of(context.work, stored), draft or GuessDraft())
    if context.typed and not draft:
        step = with_first_line(context.t, context.t("typed.bad_guess"), step)
    context.send(replace(step, retires=stored.id))


async def _riddle_meant(context: UpdateContext) -> str:
    """The open riddle, if the sender plays no game here, or guesses while looking at the riddle."""
    work, user = context.work, context.user
    if not (context.confidential or context.command):
        return ""
    shown = await game_meant.last_shown(context) if context.confidential else ""
    if context.group:
        stored = await together.open_in(work, context.group)
    else:  # A group's riddle can be answered in private too, if its panel could not be shown.
        may_be_a_riddle = shown not in ("", SEVERAL_GAMES, *user.games)
        found = await work.store.get_readable(StoredRiddle, [shown] if may_be_a_riddle else [])
        stored = next((each for each in found if each.is_open), None) or await alone.open_riddle(
            work, user
        )
    if stored is None:
        return ""
    own = [m for m in await running_here(work, context) if m.seat_of(user.id) is not None]
    if not own:
        return stored.id
    is_for_a_game = (
        await game_meant.replied_to(context, own) or game_meant.named_in(context.typed, own)[0]
    )
    is_a_guess = context.command or _answer_in(context)
    return stored.id if shown == stored.id and is_a_guess and not is_for_a_game else ""


def _answer_in(context: UpdateContext) -> GuessDraft | None:
    text = context.typed.replace(f"@{context.work.bot_username}", " ")
    begun = GuessDraft() if context.command else None
    reading = read(text, ParseContext(begun=begun)) if len(text) <= MAX_TYPED_LENGTH else None
    draft = reading.moves[0] if reading and reading.is_sure else None
    return draft if isinstance(draft, GuessDraft) else None
