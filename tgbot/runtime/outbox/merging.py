"""Sending a chat's backlog in fewer messages, without losing or reordering anything."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from tgbot.store.queues.messages import OutboxMessage, Post
from tgbot.ui.screen import MAX_TEXT, length_of

LOOK_AHEAD = 8
"""Few enough that the merged message stays within Telegram's limits on entities and buttons."""


def merge(first: Post, later: Iterable[OutboxMessage]) -> tuple[Post, int]:
    """Merge the first few queued messages into one. Returns it, and how many it replaces."""
    run = [first, *_followers(first, islice(later, LOOK_AHEAD - 1))]
    while len(run) > 1 and _is_a_move(first) and length_of(_digest(run).text) > MAX_TEXT:
        run.pop()
    if len(run) > 1 and _is_a_move(first):
        return _digest(run), len(run)
    retires = max(message.retires for message in run)
    return replace(run[-1], repost=any(message.repost for message in run), retires=retires), len(
        run
    )


def overtaken_by(edit: Post, later: Iterable[OutboxMessage]) -> int | None:
    """Which later message overwrites an edit, and so makes it needless. None if none does."""
    if edit.retires or edit.must_be_seen or edit.repost:
        return None
    overwriting = (
        at
        for at, post in enumerate(later)
        if isinstance(post, Post) and _is_same_message(edit, post) and not post.repost
    )
    return next(overwriting, None)


def _is_a_move(message: Post) -> bool:
    """Whether the post announces a move in a message of its own, as opposed to on a board."""
    return bool(message.brief and not message.card)


def _is_same_message(first: Post, other: Post) -> bool:
    same_card = first.card and first.card == other.card
    return first.chat == other.chat and bool(
        same_card or (first.edits and first.edits == other.edits)
    )


def _followers(first: Post, rest: Iterable[OutboxMessage]) -> Iterator[Post]:
    for message in rest:
        if not isinstance(message, Post):
            return
        same_place = (message.chat, message.thread) == (first.chat, first.thread)
        same_message = _is_same_message(first, message)
        repeats_in_group = message == first and first.chat < 0
        if not (
            same_place
            and (same_message or repeats_in_group or (_is_a_move(first) and _is_a_move(message)))
        ):
            return
        yield message


def _digest(moves: Sequence[Post]) -> Post:
    """One message with every move in order. Only each game's latest keeps full text and buttons."""
    latest = {message.game: message for message in moves}
    text = "\n\n".join(
        message.text if latest[message.game] is message else message.brief for message in moves
    )
    keyboard = [
        [button | {"text": f"{button['text']} {message.badge}"} for button in row]
        if len(latest) > 1
        else row
        for message in latest.values()
        for row in message.keyboard
    ]
    return replace(
        moves[-1], text=text, keyboard=keyboard, silent=all(message.silent for message in moves)
    )
