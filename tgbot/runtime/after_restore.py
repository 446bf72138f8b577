"""Forgetting again the users whom a restore brought back, before anything is handled or sent."""

import logging
from collections.abc import Collection
from contextlib import suppress
from functools import partial

import msgspec

from tgbot.chat.events import UserRestored
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.runtime.app_context import AppContext
from tgbot.store.backup import restored_users
from tgbot.store.queues.queue import INBOX, OUTBOX, SHARDS, Entry, Queue

log = logging.getLogger(__name__)


async def forget_again(app: AppContext) -> None:
    if not (user_ids := await restored_users.waiting(app.database)):
        return
    for user_id in user_ids:
        await app.transact(partial(_forget, user_id=user_id))
    for name in (INBOX, OUTBOX):
        await _drop_entries(Queue(app.database, name), set(user_ids))
    await restored_users.mark_done(app.database)
    log.info("Forgot %d users again, whom a restore had brought back", len(user_ids))


async def _forget(work: UnitOfWork, user_id: int) -> None:
    await work.emit(UserRestored(await work.user(user_id)))


async def _drop_entries(queue: Queue, user_ids: Collection[int]) -> None:
    """Drop these users' entries: an update would recreate a profile, a message would reach them."""
    cursors = dict.fromkeys(range(SHARDS), "0")
    while found := await queue.read_after(cursors, wait_ms=1):
        for shard, entries in found.items():
            cursors[shard] = entries[-1].id
            if theirs := [entry for entry in entries if _user_of(entry) in user_ids]:
                await queue.finish(*theirs)


def _user_of(entry: Entry) -> int | None:
    """The recipient of a queued message, or the sender of a queued update."""
    with suppress(ValueError, LookupError, TypeError):
        body = msgspec.json.decode(entry.body)
        if entry.queue == OUTBOX:
            return int(body["chat"])
        (content,) = (value for name, value in body["update"].items() if name != "update_id")
        return int(content["from"]["id"])
    return None
