"""A player's latest typed moves. Editing one begins it afresh.

The edit changes its game's `edits`, which every button of a half-made move carries. So no card
from before it plays the old words, even on a phone that still shows one.
"""

from zlib import crc32

import msgspec
from msgspec import Struct

from tgbot.announcements import half_made
from tgbot.conversations.understanding import games_on_turn
from tgbot.conversations.visit import Visit
from tgbot.rules.game import Status
from tgbot.screens.drafts import MOVE_ACTIONS
from tgbot.screens.taps import EDIT_COUNTS, Tap, read_tap
from tgbot.store.documents import Match
from tgbot.store.notes import Note

MOST_KEPT = 20


class Typed(Struct, array_like=True):
    chat: int
    message: int
    checksum: int
    """Of its text. Telegram also reports edits that change nothing else."""
    turns: dict[str, int]
    """The games that it may be a move in, each with the turn that it was typed in."""
    game: str
    """The one that it stays in, unless the new words name another."""
    begun: str
    """The data of the wizard step that it went on from, if any."""
    has_card: bool
    """It was read as a move, or part of one. If not, an edit of it counts as a new message."""
    choices: list[str]
    """The data of its card's buttons, if they are for several games."""


async def original_of(visit: Visit) -> Typed | None:
    """For an edit: what was noted of its message, if the words are new and the turn is not over."""
    message = visit.event.message
    typed = await _noted_of(visit, message.message_id) if message else None
    return typed if typed and typed.checksum != _checksum(visit) else None


async def take_back(visit: Visit, typed: Typed) -> Tap | None:
    """Outdate what the old words began. Returns the step that the new ones go on from."""
    begun, step = read_tap(typed.begun), None
    for match in await _still_in_turn(visit, typed):
        edits = (match.edits + 1) % EDIT_COUNTS
        if begun and (begun.game, begun.edits) == (match.id, match.edits):
            step = begun._replace(edits=edits)
        match.edits = edits
        visit.work.store.put(match)
        # In private, the answer itself replaces the card of the latest message.
        is_replaced = visit.private and typed == (await _noted(visit))[-1]
        await half_made.close(visit.work, match, in_private=not is_replaced)
    return step


async def game_replied_to(visit: Visit) -> str:
    """If the message is a reply to one of the sender's own typed moves."""
    earlier = visit.event.message and visit.event.message.reply_to_message
    typed = await _noted_of(visit, earlier.message_id) if earlier else None
    return typed.game if typed and typed.has_card else ""


async def remember(visit: Visit, step: Tap | None, in_sight: str, earlier: Typed | None) -> None:
    """Once the message has been answered. `in_sight` is the game that the player was looking at."""
    assert visit.event.message is not None
    taps = visit.last_reply.taps if visit.last_reply else []
    turns = {tap.game: tap.turn for tap in taps if tap.action in MOVE_ACTIONS}
    has_card = bool(turns or earlier)
    if not has_card and not visit.confidential:
        return  # Most replies in a group are chat.
    if not (turns := turns or (earlier.turns if earlier else await _own_turns(visit))):
        return
    place = visit.chat.id, visit.event.message.message_id
    game = next(iter(turns)) if len(turns) == 1 else in_sight
    choices = [tap.data() for tap in taps] if len(turns) > 1 else []
    begun = step.data() if step else ""
    typed = Typed(*place, _checksum(visit), turns, game, begun, has_card, choices)
    others = (e for e in await _noted(visit) if e.has_card and (e.chat, e.message) != place)
    _keep(visit, [*others, typed][-MOST_KEPT:])


async def note_choice(visit: Visit, game_id: str) -> None:
    """If the tap chose among games, the words that were typed are now that game's alone."""
    if visit.tap and visit.answers_a_question and (kept := await _noted(visit)):
        for typed in (e for e in kept if visit.tap.data() in e.choices and game_id in e.turns):
            typed.turns, typed.game = {game_id: typed.turns[game_id]}, game_id
        _keep(visit, kept)


async def _own_turns(visit: Visit) -> dict[str, int]:
    return {match.id: match.game.turn_number for match in await games_on_turn(visit)}


async def _still_in_turn(visit: Visit, typed: Typed) -> list[Match]:
    return [
        match
        for match in await visit.work.store.get_readable(Match, typed.turns)
        if match.game.status is Status.RUNNING and match.game.turn_number == typed.turns[match.id]
    ]


async def _noted_of(visit: Visit, message_id: int) -> Typed | None:
    wanted = visit.chat.id, message_id
    return next((each for each in await _noted(visit) if (each.chat, each.message) == wanted), None)


async def _noted(visit: Visit) -> list[Typed]:
    try:
        kept = msgspec.json.decode(await visit.note(Note.TYPED), type=list[Typed])
    except ValueError:
        return []
    return [each for each in kept if await _still_in_turn(visit, each)]


def _keep(visit: Visit, typed: list[Typed]) -> None:
    visit.keep_note(Note.TYPED, msgspec.json.encode(typed).decode())


def _checksum(visit: Visit) -> int:
    return crc32(f"{visit.command} {visit.typed}".encode())
