"""Deletes a user's data: at once where their profile points, then by scanning every key."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from tgbot.chat import leaderboards
from tgbot.chat.events import TimerFailed, UserForgotten, UserRestored
from tgbot.chat.forgetting_queue import (
    QUEUE,
    ForgettingQueue,
    add_request,
    finish_request,
    queue_of,
)
from tgbot.chat.groups import groups_listing
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.feature import Forgets
from tgbot.games.documents.match import Match
from tgbot.games.documents.rivalry import rivals_of
from tgbot.games.service import rivalries
from tgbot.rules.clock import MINUTE
from tgbot.store.keys import DAMAGED, FORGOTTEN_COUNT
from tgbot.store.leaderboards import RANKS, ROWS
from tgbot.store.notes import Note
from tgbot.store.queues import pending
from tgbot.store.search import Place, Wanted
from tgbot.store.timers import Timer

FORGETTING = "forgetting"
"""The timer that runs the next step of the scan for a forgotten user."""


PAUSE_SECONDS = 2
"""The pause between scans, while messages to the user are still being sent."""

AFTER_FAILURE_SECONDS = MINUTE


_OWN_KEY = (
    rf"(played|rivals|{'|'.join(Note)}|diverted|chat|card|waiting:replies"
    r"|(panel|present):-\d+|card:-\d+:prompt)"
)
_LEADERBOARD_KEY = re.compile(rf"(?:{ROWS}|{RANKS})(?P<name>\w+:(?P<group>-\d+):.*)")


async def forget(work: UnitOfWork, user: User) -> None:
    wanted = Wanted(user.id, user.username)
    await work.emit(UserForgotten(user))
    for group in await groups_listing(work, user):
        await leaderboards.forget(work, group, user.id)
    for note in Note:
        work.store.keep_note(note, user.id, "")
    # In a small database, this first step of the scan covers every key.
    found, _ = await work.store.search(wanted, Place())
    keys = {DAMAGED + user.key, rivals_of(user.id).key, *_except_chat_keys(found, user.id)}
    for rule in work.features.forgets:
        keys |= await _known_keys(work, rule, user)
    await _take_out(work, wanted, keys, None)
    queue = await queue_of(work)
    add_request(work, queue, wanted)
    _go_on(work, queue)


async def forget_again(work: UnitOfWork, event: UserRestored) -> None:
    await forget(work, event.user)


def timers_of(work: UnitOfWork, queue: ForgettingQueue) -> Iterator[tuple[Timer, float]]:
    yield Timer(FORGETTING, queue.id), work.now


async def take_a_step(work: UnitOfWork, _subject: str, _moment: float) -> None:
    """Scan the next batch of keys. A user is done once a full scan has found nothing to change."""
    queue = await queue_of(work)
    if not queue.waiting:
        return
    wanted = queue.waiting[0]
    returned = await work.store.get(User, wanted.id)
    is_being_answered = not returned and await work.store.waiting(pending.replies(wanted.id))
    queue.is_clean = (queue.is_clean or queue.place == Place()) and not is_being_answered
    found, place = await work.store.search(wanted, queue.place)
    if is_being_answered:
        found = _except_chat_keys(found, wanted.id)
    was_quiet = queue.is_clean
    queue.is_clean &= not await _take_out(work, wanted, found, returned)
    _advance(work, queue, place)
    _go_on(work, queue, PAUSE_SECONDS if place is None and not was_quiet else 0)


async def step_over(work: UnitOfWork, event: TimerFailed) -> None:
    """Skip a failed step's keys until the next scan, so that they do not block other users."""
    if event.timer.kind != FORGETTING:
        return
    queue = await queue_of(work)
    if queue.waiting:
        _, place = await work.store.search(queue.waiting[0], queue.place)
        queue.is_clean = False
        _advance(work, queue, place)
    _go_on(work, queue, AFTER_FAILURE_SECONDS)


def _advance(work: UnitOfWork, queue: ForgettingQueue, place: Place | None) -> None:
    queue.place = place or Place()
    if place is not None:
        return
    wanted = queue.waiting.pop(0)
    if queue.is_clean:
        work.store.add_one(FORGOTTEN_COUNT)
    else:  # Another scan is needed, so let the other users go first.
        queue.waiting.append(wanted)
    finish_request(work, queue, wanted)


def _go_on(work: UnitOfWork, queue: ForgettingQueue, pause: int = 0) -> None:
    if queue.waiting:
        work.store.put(queue)
        work.store.set_timer(Timer(FORGETTING, QUEUE), int(work.now) + pause)
    else:
        work.store.delete(queue)


def _except_chat_keys(keys: Iterable[str], user_id: int) -> list[str]:
    """Leave out the keys that the last messages to the user still need.

    Those are the count of pending replies, and the records of the chat's live messages.
    """
    count = pending.replies(user_id).key
    return [key for key in keys if key != count and not key.startswith(f"chat:{user_id}:")]


async def _known_keys(work: UnitOfWork, rule: Forgets[Any], user: User) -> set[str]:
    return set(map(rule.kind.key_of, await rule.known_ids(work, user) if rule.known_ids else ()))


async def _take_out(
    work: UnitOfWork, wanted: Wanted, keys: Iterable[str], returned: User | None
) -> bool:
    """Remove the user from these keys, and return whether anything changed.

    `returned` is their new profile if they have come back. Data created since then is kept.
    """
    keys, before = sorted(keys), work.store.size
    await work.store.prefetch(keys)
    await _remove_rows(work, wanted.id, keys, returned)
    # Games go last: resigning one can show a leaderboard, which must not have the name by then.
    for rule in sorted(work.features.forgets, key=lambda rule: rule.kind is Match):
        found = [key for key in keys if key.startswith(rule.kind.key_of(""))]
        if found and returned:
            # Whatever the old profile pointed to was cleaned at once, so these are all new.
            new = set(found) if rule.is_short_lived else await _known_keys(work, rule, returned)
            found = [key for key in found if key not in new]
        ids = (key.partition(":")[2] for key in found)
        for document in await work.store.get_readable(rule.kind, ids):
            await rule.remove(work, document, wanted)
    for key in keys:
        _delete_if_theirs(work, key, wanted.id, has_returned=returned is not None)
    has_changed = work.store.size > before
    if not returned:  # The changes above may have stored the profile again.
        work.store.delete(await work.user(wanted.id))
    return has_changed


async def _remove_rows(
    work: UnitOfWork, user_id: int, keys: Iterable[str], returned: User | None
) -> None:
    """A user who has come back keeps their current rows in the groups where they have played."""
    rejoined = await groups_listing(work, returned) if returned else []
    kept = {board.name for board in await leaderboards.boards_of(work, rejoined)}
    for found in filter(None, map(_LEADERBOARD_KEY.fullmatch, keys)):
        if found["name"] not in kept:
            if (group := await work.group(int(found["group"]))) not in rejoined:
                await leaderboards.forget(work, group, user_id)
            work.store.boards.remove(found["name"], user_id)


def _delete_if_theirs(work: UnitOfWork, key: str, user_id: int, *, has_returned: bool) -> None:
    """Delete the key if it is the user's non-document key, or a set-aside copy naming them."""
    name = key.removeprefix(DAMAGED)
    if name != key:
        work.store.delete_key(key)
        if not has_returned and re.fullmatch(rf"rivalry(:\d+)?:{user_id}(:.*)?", name):
            rivalries.unlist(work, re.findall(r"\d+", name), user_id)
    elif re.fullmatch(rf"{_OWN_KEY}:{user_id}(:.*)?", key) and not has_returned:
        work.store.delete_key(key)
