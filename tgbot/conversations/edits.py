"""A player's latest typed moves. Editing one of those messages renews its card."""

from zlib import crc32

import msgspec
from msgspec import Struct

from tgbot.conversations.visit import Visit
from tgbot.play.access import running_here
from tgbot.rules.game import Status
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.taps import Tap, read_tap
from tgbot.store.documents import Match
from tgbot.store.notes import Note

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
    confirm: str = ""
    """The data of its card's ✅."""
    outdated: str = ""
    """The same before the edit. A slow phone may still show that button."""

    @property
    def step(self) -> Tap | None:
        return read_tap(self.begun)


async def original_of(visit: Visit) -> Typed | None:
    """For an edit: what was noted of its message, if the words are new and the turn is not over."""
    for typed in await _noted(visit):
        if _is_this_message(visit, typed) and typed.checksum != _checksum(visit):
            for match in await visit.work.store.get_readable(Match, typed.turns):
                game = match.game
                if game.status is Status.RUNNING and game.turn_number == typed.turns[match.id]:
                    return typed
    return None


def card_name(visit: Visit) -> str:
    assert visit.event.message is not None
    return f"typed-{visit.event.message.message_id}"


async def remember(visit: Visit, step: Tap | None, in_sight: str, earlier: Typed | None) -> None:
    """Once the message has been answered. `in_sight` is the game that the player was looking at."""
    assert visit.event.message is not None
    taps = [t for t in visit.last_reply.taps if t.action in _OF_A_MOVE] if visit.last_reply else []
    turns = {tap.game: tap.turn for tap in taps} or (
        earlier.turns if earlier else await _own_turns(visit)
    )
    if not turns:
        return
    confirm = next((tap.data() for tap in taps if tap.confirms), "")
    typed = Typed(
        visit.chat.id,
        visit.event.message.message_id,
        _checksum(visit),
        turns,
        next(iter(turns)) if len(turns) == 1 else in_sight,
        step.data() if step else "",
        confirm,
        earlier.confirm if earlier else "",
    )
    kept = [*(each for each in await _noted(visit) if not _is_this_message(visit, each)), typed]
    for each in kept:
        each.outdated = "" if each.outdated == confirm else each.outdated
    _keep(visit, kept[-MOST_KEPT:])


async def follow_step(visit: Visit) -> None:
    """A tap may lead back to the very move that an edit replaced. Its ✅ is then meant again."""
    if visit.tap and any(typed.outdated for typed in await _noted(visit)):
        _keep(visit, [msgspec.structs.replace(typed, outdated="") for typed in await _noted(visit)])


async def check_not_outdated(visit: Visit) -> None:
    if visit.tap and any(visit.tap.data() == typed.outdated for typed in await _noted(visit)):
        raise Refusal(Reason.STALE)


async def _own_turns(visit: Visit) -> dict[str, int]:
    running = await running_here(visit.work, visit)
    return {m.id: m.game.turn_number for m in running if m.seat_of(visit.user.id) == m.game.turn}


def _is_this_message(visit: Visit, typed: Typed) -> bool:
    assert visit.event.message is not None
    return (typed.chat, typed.message) == (visit.chat.id, visit.event.message.message_id)


async def _noted(visit: Visit) -> list[Typed]:
    try:
        return msgspec.json.decode(await visit.note(Note.TYPED), type=list[Typed])
    except ValueError:
        return []


def _keep(visit: Visit, typed: list[Typed]) -> None:
    visit.keep_note(Note.TYPED, msgspec.json.encode(typed).decode())


def _checksum(visit: Visit) -> int:
    return crc32(f"{visit.command} {visit.typed}".encode())
