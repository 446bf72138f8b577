"""A riddle's answer, typed or sent with /guess."""

from tgbot.chat.context import UpdateContext
from tgbot.features.riddles.buttons import RiddleAction
from tgbot.features.riddles.documents import StoredRiddle
from tgbot.features.riddles.handlers.buttons import answer_step
from tgbot.features.riddles.rules.riddle import RiddleReason
from tgbot.features.riddles.service import alone, requests, together
from tgbot.games.handlers import game_meant
from tgbot.games.handlers.typed.reading import MAX_TYPED_LENGTH
from tgbot.games.service.access import running_here
from tgbot.parser.candidates import ParseContext
from tgbot.parser.decision import Reading
from tgbot.parser.meanings import Trouble
from tgbot.parser.reader import read
from tgbot.rules.cards import to_code
from tgbot.rules.drafts import GuessDraft
from tgbot.rules.refusal import Refusal
from tgbot.ui.language import language
from tgbot.ui.screen import SEVERAL_GAMES, with_first_line
from tgbot.util.languages import LANGUAGES

_UNSAID = (RiddleReason.ALREADY_ANSWERED, RiddleReason.RIDDLE_CLOSED)
"""Refusals that a group is not sent: one for each member who answers would flood it."""


async def take(context: UpdateContext) -> bool:
    """Take a message that replies to a riddle, names it, or can be for no game."""
    taps = game_meant.taps_replied_to(context)
    replied_to = next((t.game for t in taps if isinstance(t.action, RiddleAction) and t.game), "")
    if not (riddle_id := replied_to or await _riddle_meant(context)):
        return False
    if context.confidential:
        await _offer_to_confirm(context, riddle_id)
    elif draft := _answer_in(context):
        try:
            await requests.answer(context.work, context, riddle_id, to_code(draft.cards))
        except Refusal as refusal:
            if refusal.reason not in _UNSAID:
                raise
    elif context.command:
        context.notify("riddle.how_to_guess")
    return True


async def _offer_to_confirm(context: UpdateContext, riddle_id: str) -> None:
    stored, draft = await requests.answerable(context.work, context, riddle_id), _answer_in(context)
    step = answer_step(context, stored, draft or GuessDraft())
    if context.typed and not draft:
        step = with_first_line(context.t, context.t("typed.bad_guess"), step)
    context.send(step)


async def _riddle_meant(context: UpdateContext) -> str:
    if not (context.confidential or context.command):
        return ""
    shown = await game_meant.last_shown(context) if context.confidential else ""
    if (stored := await _at_hand(context, shown)) is None:
        return ""
    running = await running_here(context.work, context)
    own = [match for match in running if match.seat_of(context.user.id) is not None]
    if not own:
        return stored.id if stored.is_open or _is_a_guess(context) else ""
    if await game_meant.replied_to(context, own) or game_meant.named_in(context.typed, own)[0]:
        return ""
    is_meant = shown == stored.id or _names_a_riddle(context.typed)
    return stored.id if stored.is_open and is_meant and _is_a_guess(context) else ""


async def _at_hand(context: UpdateContext, shown: str) -> StoredRiddle | None:
    """The group's riddle; or in private the one shown last, which may be a group's or closed."""
    work, user = context.work, context.user
    if context.group:
        return await together.current_in(work, context.group)
    may_be_a_riddle = shown not in ("", SEVERAL_GAMES, *user.games)
    found = await work.store.get_readable(StoredRiddle, [shown] if may_be_a_riddle else [])
    return next(iter(found or await alone.open_riddles(work, user)), None)


def _names_a_riddle(text: str) -> bool:
    return any(language(code)("riddle.word") in text.lower() for code in LANGUAGES)


def _is_a_guess(context: UpdateContext) -> bool:
    """Whether the message is a guess, or a slip in typing one."""
    reading = _read(context)
    drafts = (*reading.moves, reading.part)
    is_a_slip = reading.trouble is Trouble.BAD_GUESS
    return bool(context.command) or is_a_slip or any(isinstance(d, GuessDraft) for d in drafts)


def _answer_in(context: UpdateContext) -> GuessDraft | None:
    """The only guess that the text can mean. Words around it do no harm: no question is in play."""
    guesses = [move for move in _read(context).moves if isinstance(move, GuessDraft)]
    return guesses[0] if len(guesses) == 1 else None


def _read(context: UpdateContext) -> Reading:
    text = context.typed.replace(f"@{context.work.bot_username}", " ")
    if len(text) > MAX_TYPED_LENGTH:
        return Reading(trouble=Trouble.UNKNOWN)
    return read(text, ParseContext(begun=GuessDraft() if context.command else None))
