"""The moves that a player has typed in turns that are not over. Editing one begins it afresh."""

from zlib import crc32

import msgspec
from msgspec import Struct

from tgbot.announcements.destinations import remove_buttons
from tgbot.announcements.group_play import remove_typed_move
from tgbot.announcements.removals import remove
from tgbot.conversations.visit import Visit
from tgbot.play.access import running_here
from tgbot.rules.game import Status
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.screen import Screen
from tgbot.screens.taps import Tap
from tgbot.store.documents import Match
from tgbot.store.notes import Note
from tgbot.store.queues import Removal

MOST_KEPT = 20
_OF_A_MOVE = (*QuestionDraft.actions, *GuessDraft.actions)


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
    """Otherwise it was not understood, and an edit of it is read as a new message."""
    only_confirm: str | None = None
    """After an edit: the data of the newest card's ✅. A slow phone may still show older ones."""


async def original_of(visit: Visit) -> Typed | None:
    """For an edit: what was noted of its message, if the words are new."""
    message = visit.event.message
    typed = await _noted_of(visit, message.message_id) if message else None
    return typed if typed and typed.checksum != _checksum(visit) else None


async def game_replied_to(visit: Visit) -> str:
    """If the message is a reply to one of the sender's own typed moves."""
    earlier = visit.event.message and visit.event.message.reply_to_message
    typed = await _noted_of(visit, earlier.message_id) if earlier else None
    return typed.game if typed and typed.has_card else ""


def card_name(visit: Visit) -> str:
    """Of the answer to this message. In a group, that is the sender's one choice of a game."""
    assert visit.event.message is not None
    return f"typed-{visit.event.message.message_id if visit.confidential else visit.user.id}"


async def close_cards(visit: Visit, typed: Typed) -> None:
    """Those of the move as it stood before the edit, whichever later word or tap led to them."""
    for match in await visit.work.store.get_readable(Match, typed.turns):
        if visit.private:
            remove_buttons(visit.work, visit.destination, match.id)
        elif not visit.confidential:
            remove_typed_move(visit.work, match, visit.destination)
    await close_choice_of_game(visit)


async def close_choice_of_game(visit: Visit) -> bool:
    """In a group. Returns whether the sender had one open."""
    kept = await _noted(visit)
    rest = [each for each in kept if each.chat != visit.chat.id or len(each.turns) == 1]
    if is_open := not visit.confidential and rest != kept:
        remove(visit.work, visit.destination, Removal(card=card_name(visit)))
        _keep(visit, rest)
    return is_open


async def remember(visit: Visit, step: Tap | None, in_sight: str, earlier: Typed | None) -> None:
    """Once the message has been answered. `in_sight` is the game that the player was looking at."""
    assert visit.event.message is not None
    reply, message_id = visit.last_reply, visit.event.message.message_id
    turns = {
        tap.game: tap.turn for tap in (reply.taps if reply else ()) if tap.action in _OF_A_MOVE
    }
    has_card = bool(turns or earlier)
    if not has_card and not visit.confidential:
        return  # Most replies in a group are chat.
    if not (turns := turns or (earlier.turns if earlier else await _own_turns(visit))):
        return
    typed = Typed(
        visit.chat.id,
        message_id,
        _checksum(visit),
        turns,
        next(iter(turns)) if len(turns) == 1 else in_sight,
        step.data() if step else "",
        has_card,
        _confirm_on(reply) if earlier else None,
    )
    others = (e for e in await _noted(visit) if (e.chat, e.message) != (typed.chat, message_id))
    _keep(visit, [*others, typed][-MOST_KEPT:])


async def note_card(visit: Visit, game_id: str, card: Screen) -> None:
    """Called with each card of a half-made move, before it is shown."""
    if not await visit.note(Note.TYPED):
        return
    kept = await _noted(visit)
    for typed in (each for each in kept if game_id in each.turns):
        if visit.answers_a_question:  # They have just chosen this game.
            typed.turns, typed.game = {game_id: typed.turns[game_id]}, game_id
        if typed.only_confirm is not None:
            typed.only_confirm = _confirm_on(card)
    _keep(visit, kept)


async def check_not_outdated(visit: Visit) -> None:
    for typed in await _noted(visit):
        tap = visit.tap
        if tap and tap.game in typed.turns and typed.only_confirm not in (None, tap.data()):
            raise Refusal(Reason.STALE)


def _confirm_on(card: Screen | None) -> str:
    return next((tap.data() for tap in (card.taps if card else ()) if tap.confirms), "")


async def _own_turns(visit: Visit) -> dict[str, int]:
    running = await running_here(visit.work, visit)
    return {m.id: m.game.turn_number for m in running if m.seat_of(visit.user.id) == m.game.turn}


async def _noted_of(visit: Visit, message_id: int) -> Typed | None:
    wanted = visit.chat.id, message_id
    return next((each for each in await _noted(visit) if (each.chat, each.message) == wanted), None)


async def _noted(visit: Visit) -> list[Typed]:
    """Without those that may have been played: any whose turn is over in one of its games."""
    try:
        kept = msgspec.json.decode(await visit.note(Note.TYPED), type=list[Typed])
    except ValueError:
        return []
    matches = await visit.work.store.get_readable(Match, {g for each in kept for g in each.turns})
    now = {m.id: m.game.turn_number for m in matches if m.game.status is Status.RUNNING}
    return [each for each in kept if each.turns.items() <= now.items()]


def _keep(visit: Visit, typed: list[Typed]) -> None:
    visit.keep_note(Note.TYPED, msgspec.json.encode(typed).decode() if typed else "")


def _checksum(visit: Visit) -> int:
    return crc32(f"{visit.command} {visit.typed}".encode())
