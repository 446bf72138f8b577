"""What anyone may do with a riddle, their own or their group's, with the checks on it."""

from tgbot.chat.access import Actor, administers, check_in_group, is_here, person
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.riddles.documents import RiddlePlayer, StoredRiddle
from tgbot.features.riddles.rules.riddle import RiddleReason
from tgbot.features.riddles.service import alone, together
from tgbot.rules.cards import Code
from tgbot.rules.clock import MINUTE
from tgbot.rules.player import FORGOTTEN
from tgbot.rules.refusal import Refusal
from tgbot.store.search import Wanted

REVEAL_AFTER_MINUTES = 10


async def visible(work: UnitOfWork, actor: Actor, riddle_id: str) -> StoredRiddle:
    stored = await work.store.get(StoredRiddle, riddle_id)
    if stored and stored.venue and not actor.group:
        await check_in_group(work, actor, stored.venue.chat, is_known=False)
        return stored
    if stored and (is_here(actor, stored.venue) if actor.group else stored.player == actor.user.id):
        return stored
    raise Refusal(RiddleReason.UNKNOWN_RIDDLE)


async def answerable(work: UnitOfWork, actor: Actor, riddle_id: str) -> StoredRiddle:
    stored = await _open(work, actor, riddle_id)
    if await together.has_answered(work, stored, person(actor)):
        raise Refusal(RiddleReason.ALREADY_ANSWERED)
    return stored


async def answer(work: UnitOfWork, actor: Actor, riddle_id: str, code: Code) -> StoredRiddle:
    stored = await answerable(work, actor, riddle_id)
    is_right = code == stored.riddle.code
    if stored.venue:
        await together.take_answer(work, stored, actor.user, right=is_right)
    else:
        alone.close(work, stored, actor.user, solved=is_right)
    return stored


async def revealable(work: UnitOfWork, actor: Actor, riddle_id: str) -> StoredRiddle:
    stored = await _open(work, actor, riddle_id)
    if stored.venue:
        is_poster = work.store.alias_of(actor.user.id) == stored.poster
        if not (is_poster or await administers(actor, stored.venue.chat)):
            raise Refusal(RiddleReason.POSTER_ONLY)
        if work.now < stored.posted_at + REVEAL_AFTER_MINUTES * MINUTE:
            raise Refusal(RiddleReason.TOO_SOON_TO_REVEAL, limit=REVEAL_AFTER_MINUTES)
    return stored


async def reveal(work: UnitOfWork, actor: Actor, riddle_id: str) -> StoredRiddle:
    stored = await revealable(work, actor, riddle_id)
    if stored.venue:
        await together.close(work, stored)
    else:
        alone.close(work, stored, actor.user, solved=False)
    return stored


async def explainable(work: UnitOfWork, actor: Actor, riddle_id: str) -> StoredRiddle:
    stored = await visible(work, actor, riddle_id)
    if stored.is_open:
        raise Refusal(RiddleReason.RIDDLE_OPEN)
    return stored


async def ids_for(_: UnitOfWork, user: User) -> list[str]:
    return list(RiddlePlayer.of(user).unanswered)


async def forget(work: UnitOfWork, stored: StoredRiddle, wanted: Wanted) -> None:
    if stored.player == wanted.id and stored.venue:
        stored.player = FORGOTTEN.id
        work.store.put(stored)
    elif stored.player == wanted.id:
        work.store.delete(stored)


async def _open(work: UnitOfWork, actor: Actor, riddle_id: str) -> StoredRiddle:
    stored = await visible(work, actor, riddle_id)
    if not stored.is_open:
        raise Refusal(RiddleReason.RIDDLE_CLOSED)
    return stored
