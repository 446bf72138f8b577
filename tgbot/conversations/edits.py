"""The typed message behind a player's open card. Editing that message renews the card."""

from zlib import crc32

import msgspec
from msgspec import Struct

from tgbot.conversations.visit import Visit
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.taps import Tap, read_tap
from tgbot.store.notes import Note

_OF_A_MOVE = (*QuestionDraft.actions, *GuessDraft.actions)


class Typed(Struct, array_like=True):
    chat: int
    message: int
    checksum: int
    """Of its text. Telegram also reports edits that change nothing else."""
    turns: dict[str, int]
    """The games that it may be a move in, each with its turn."""
    begun: str
    """The data of the wizard step that it went on from, if any."""
    confirm: str = ""
    """The data of its card's ✅."""
    outdated: str = ""
    """The same before the edit. A slow phone may still show that button."""

    @property
    def step(self) -> Tap | None:
        return read_tap(self.begun)


async def behind_card(visit: Visit) -> Typed | None:
    """For an edit: what was noted of that message, if it has an open card and new words."""
    typed, message = await _noted(visit), visit.event.message
    assert message is not None
    if typed and (typed.chat, typed.message) == (visit.chat.id, message.message_id):
        return typed if typed.checksum != _checksum(visit) else None
    return None


def card_name(visit: Visit) -> str:
    assert visit.event.message is not None
    return f"typed-{visit.event.message.message_id}"


def remember(visit: Visit, step: Tap | None, earlier: Typed | None = None) -> None:
    """Once the message has been answered. `earlier` is what was noted before it was edited."""
    assert visit.event.message is not None
    taps = [t for t in visit.last_reply.taps if t.action in _OF_A_MOVE] if visit.last_reply else []
    if not (taps or earlier):
        return
    typed = Typed(
        visit.chat.id,
        visit.event.message.message_id,
        _checksum(visit),
        earlier.turns if earlier and not taps else {tap.game: tap.turn for tap in taps},
        step.data() if step else "",
        next((tap.data() for tap in taps if tap.confirms), ""),
    )
    if earlier and earlier.confirm != typed.confirm:
        typed.outdated = earlier.confirm
    _keep(visit, typed)


async def follow_step(visit: Visit) -> None:
    """A tap goes on from the typed words, unless it begins a move afresh."""
    if visit.tap and not visit.tap.detail:
        drop(visit)
    elif visit.tap and (typed := await _noted(visit)) and typed.outdated:
        typed.outdated = ""
        _keep(visit, typed)


async def check_not_outdated(visit: Visit) -> None:
    if visit.tap and (typed := await _noted(visit)) and visit.tap.data() == typed.outdated:
        raise Refusal(Reason.STALE)


def drop(visit: Visit) -> None:
    visit.keep_note(Note.TYPED, "")


async def _noted(visit: Visit) -> Typed | None:
    try:
        return msgspec.json.decode(await visit.note(Note.TYPED), type=Typed)
    except ValueError:
        return None


def _keep(visit: Visit, typed: Typed) -> None:
    visit.keep_note(Note.TYPED, msgspec.json.encode(typed).decode())


def _checksum(visit: Visit) -> int:
    return crc32(f"{visit.command} {visit.typed}".encode())
