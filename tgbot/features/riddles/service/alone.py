"""A player's own riddles: dealt to them, or sent by a friend's link."""

import asyncio

from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.riddles.documents import RiddlePlayer, StoredRiddle
from tgbot.features.riddles.rules.dealing import deal_riddle
from tgbot.features.riddles.rules.riddle import Difficulty, Riddle, RiddleReason, RiddleStatus
from tgbot.rules.digests import keyed
from tgbot.rules.player import GAME_ID_LENGTH
from tgbot.rules.refusal import Refusal

MOST_OPEN = 10


async def open_riddles(work: UnitOfWork, user: User) -> list[StoredRiddle]:
    found = await work.store.get_readable(StoredRiddle, RiddlePlayer.of(user).unanswered)
    return [stored for stored in found if stored.is_open]


async def resume_or_deal(work: UnitOfWork, user: User, level: Difficulty | None) -> StoredRiddle:
    player = RiddlePlayer.of(user)
    if level and level is not player.progress.level:
        player.progress = player.progress.at(level)
    for stored in await open_riddles(work, user):
        if level in (None, stored.riddle.level):
            return await _copy_for(work, user, stored.riddle)
    while True:
        riddle = await asyncio.to_thread(deal_riddle, player.progress.level, work.random)
        if not await work.store.get(StoredRiddle, _id_of(riddle, user)):
            return await _copy_for(work, user, riddle)


async def follow_link(work: UnitOfWork, user: User, riddle_id: str) -> StoredRiddle:
    """The user's own copy of a friend's riddle. A group's cannot be copied, and so tried alone."""
    shared = await work.store.get(StoredRiddle, riddle_id)
    if shared is None or shared.venue:
        raise Refusal(RiddleReason.UNKNOWN_RIDDLE)
    return await _copy_for(work, user, shared.riddle)


def close(work: UnitOfWork, stored: StoredRiddle, user: User, *, solved: bool) -> None:
    stored.status = RiddleStatus.SOLVED if solved else RiddleStatus.FAILED
    player = RiddlePlayer.of(user)
    player.progress = player.progress.after(stored.riddle.level, solved=solved)
    work.store.put(stored)
    work.store.put(user)


async def _copy_for(work: UnitOfWork, user: User, riddle: Riddle) -> StoredRiddle:
    stored = await work.store.get(StoredRiddle, riddle_id := _id_of(riddle, user))
    if stored is None:
        work.store.put(stored := StoredRiddle(id=riddle_id, riddle=riddle, player=user.id))
    if stored.is_open:
        ids = dict.fromkeys([stored.id, *(each.id for each in await open_riddles(work, user))])
        RiddlePlayer.of(user).unanswered = tuple(ids)[:MOST_OPEN]
        work.store.put(user)
    return stored


def _id_of(riddle: Riddle, user: User) -> str:
    """The same for the same clues, so that a player meets them only once."""
    return keyed(str(user.id), *sorted(riddle.fitting))[:GAME_ID_LENGTH]
