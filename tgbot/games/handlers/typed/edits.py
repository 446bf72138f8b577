"""Remembering a player's latest typed moves, so that editing one starts the move again.

An edit changes the game's `edits` counter, which every button of a draft carries. So no earlier
card can play the old text, even on a phone that still shows it.
"""

from collections.abc import Iterable
from zlib import crc32

import msgspec
from msgspec import Struct

from tgbot.chat.context import UpdateContext
from tgbot.games.announcements import open_move
from tgbot.games.documents.match import Match
from tgbot.games.handlers.which_game import may_move_or_plan
from tgbot.games.service.access import running_here
from tgbot.rules.game import Status
from tgbot.rules.plans import Slot, stamp
from tgbot.rules.view import view_of
from tgbot.store.notes import Note
from tgbot.ui.taps import EDIT_COUNTS, Tap, read_tap

MOST_KEPT = 20


class Typed(Struct, array_like=True):
    chat: int
    message: int
    checksum: int
    """A checksum of the text, since Telegram also reports edits that leave the text unchanged."""
    turns: dict[str, int]
    """By game id: the turn number, for each game that the message may be a move in."""
    game: str
    """The game that an edit applies to, unless the new text names another."""
    begun: str
    """The button data of the wizard step that the message continued, if any."""
    has_card: bool
    """The message was read as a move, or part of one. If not, an edit counts as a new message."""
    choices: list[str]
    """The button data of the reply, if that offered a choice among several games."""
    stamps: dict[str, int] = {}
    """Like `turns`, for the games that it may be a plan in. Its edit counts as a new message."""
    is_taken: bool = False
    """A feature took the message, so it is in no game's turn. Its edit counts as a new message."""


async def original_of(context: UpdateContext) -> Typed | None:
    """The record of the message being edited, if the text has changed and the turn is not over."""
    message = context.incoming.message
    typed = await _noted_of(context, message.message_id) if message else None
    return typed if typed and typed.checksum != _checksum(context) else None


async def take_back(context: UpdateContext, typed: Typed) -> Tap | None:
    """Invalidate the cards made for the old text. Returns the step that the new text continues."""
    begun, step = read_tap(typed.begun), None
    for match in await _still_in_turn(context, typed):
        edits = (match.edits + 1) % EDIT_COUNTS
        if begun and (begun.game, begun.edits) == (match.id, match.edits):
            step = begun._replace(edits=edits)
        match.edits = edits
        context.work.store.put(match)
        # In private, the reply to this edit replaces the latest message's card anyway.
        is_replaced = context.private and typed == (await _noted(context))[-1]
        await open_move.close(context.work, match, in_private=not is_replaced)
    return step


async def game_replied_to(context: UpdateContext) -> str:
    """The game of the sender's own typed move that this message replies to; otherwise empty."""
    earlier = context.incoming.message and context.incoming.message.reply_to_message
    typed = await _noted_of(context, earlier.message_id) if earlier else None
    return typed.game if typed and typed.has_card else ""


async def remember(
    context: UpdateContext, step: Tap | None, shown_game: str, earlier: Typed | None
) -> None:
    """Record a typed message after replying. `shown_game` is the game the player was looking at."""
    assert context.incoming.message is not None
    taps = context.last_reply.taps if context.last_reply else []
    turns = {tap.game: tap.turn for tap in taps if tap.action.is_move and tap.slot is Slot.NOW}
    has_card = bool(turns or earlier)
    stamps = await _stamps(context, {tap.game for tap in taps if tap.slot is not Slot.NOW})
    if not (has_card or stamps or context.confidential):
        return  # Most replies in a group are only conversation.
    if not (turns := turns or (earlier.turns if earlier else await _own_turns(context))):
        return
    place = context.chat.id, context.incoming.message.message_id
    game = next(iter(turns)) if len(turns) == 1 else shown_game
    choices = [tap.data() for tap in taps] if len(turns) > 1 else []
    begun = step.data() if step else ""
    await _add(
        context, Typed(*place, _checksum(context), turns, game, begun, has_card, choices, stamps)
    )


async def remember_as_taken(context: UpdateContext) -> None:
    assert context.incoming.message is not None
    place = context.chat.id, context.incoming.message.message_id
    await _add(context, Typed(*place, _checksum(context), {}, "", "", False, [], is_taken=True))


async def _add(context: UpdateContext, typed: Typed) -> None:
    place = typed.chat, typed.message
    others = (
        e
        for e in await _noted(context)
        if (e.has_card or e.stamps) and (e.chat, e.message) != place
    )
    _keep(context, [*others, typed][-MOST_KEPT:])


async def note_choice(context: UpdateContext, game_id: str) -> None:
    """If the tap chose among several games, tie the typed message to the chosen one."""
    if context.tap and context.answers_a_question and (kept := await _noted(context)):
        for typed in (e for e in kept if context.tap.data() in e.choices and game_id in e.turns):
            typed.turns, typed.game = {game_id: typed.turns[game_id]}, game_id
        _keep(context, kept)


async def _stamps(context: UpdateContext, game_ids: Iterable[str]) -> dict[str, int]:
    return {
        match.id: stamp(view_of(match.game), seat)
        for match in await context.work.store.get_readable(Match, game_ids)
        if match.game.status is Status.RUNNING
        and (seat := match.seat_of(context.sender_id)) is not None
    }


async def _is_current(context: UpdateContext, typed: Typed) -> bool:
    is_planned = typed.stamps.items() & (await _stamps(context, typed.stamps)).items()
    return bool(typed.is_taken or is_planned or await _still_in_turn(context, typed))


async def _own_turns(context: UpdateContext) -> dict[str, int]:
    running = await running_here(context.work, context)
    own = (m for m in running if may_move_or_plan(context, m))
    return {match.id: match.game.turn_number for match in own}


async def _still_in_turn(context: UpdateContext, typed: Typed) -> list[Match]:
    return [
        match
        for match in await context.work.store.get_readable(Match, typed.turns)
        if match.game.status is Status.RUNNING and match.game.turn_number == typed.turns[match.id]
    ]


async def _noted_of(context: UpdateContext, message_id: int) -> Typed | None:
    wanted = context.chat.id, message_id
    return next(
        (each for each in await _noted(context) if (each.chat, each.message) == wanted), None
    )


async def _noted(context: UpdateContext) -> list[Typed]:
    try:
        kept = msgspec.json.decode(await context.note(Note.TYPED), type=list[Typed])
    except ValueError:
        return []
    return [each for each in kept if await _is_current(context, each)]


def _keep(context: UpdateContext, typed: list[Typed]) -> None:
    context.keep_note(Note.TYPED, msgspec.json.encode(typed).decode())


def _checksum(context: UpdateContext) -> int:
    return crc32(f"{context.command} {context.typed}".encode())
