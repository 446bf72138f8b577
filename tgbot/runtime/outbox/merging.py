"""Sending a chat's backlog in fewer messages, without losing or reordering anything."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from tgbot.store.queues.messages import OutboxMessage, Post
from tgbot.store.queues.queue import Entry
from tgbot.ui.screen import MAX_TEXT, length_of

MOST_MOVES = 8
"""Few enough that the merged message stays within Telegram's limits on entities and buttons."""


def merge(first: Post, later: Iterable[OutboxMessage]) -> tuple[Post, list[Post]]:
    """Merge the first queued messages into one. Returns it, and those that it replaces."""
    run = [first, *islice(_followers(first, later), MOST_MOVES - 1 if _is_a_move(first) else None)]
    while len(run) > 1 and _is_a_move(first) and length_of(_digest(run).text) > MAX_TEXT:
        run.pop()
    if len(run) > 1 and _is_a_move(first):
        return _digest(run), run
    retires = max(message.retires for message in run)
    return replace(run[-1], repost=any(message.repost for message in run), retires=retires), run


def is_overtaken(edit: Post, later: Iterable[OutboxMessage]) -> bool:
    """Whether an edit can be skipped: it has no side effect, and a later one overwrites it."""
    if edit.retires or edit.must_be_seen or edit.repost:
        return False
    posts = (message for message in later if isinstance(message, Post))
    return any(_is_same_message(edit, post) and not post.repost for post in posts)


def bring_together(lane: deque[Entry], first: Post, later: Iterable[OutboxMessage]) -> bool:
    """Move every post for the first one's message back to the last of them, so that they merge.

    `first` and `later` are the lane's entries, decoded. Returns whether another is now first.
    """
    places = [0] + [
        at
        for at, post in enumerate(later, 1)
        if isinstance(post, Post) and _is_same_message(first, post)
    ]
    ahead = [lane.popleft() for _ in range(places[-1] + 1)]
    others = [entry for at, entry in enumerate(ahead) if at not in places]
    lane.extendleft(reversed([*others, *(ahead[at] for at in places)]))
    return bool(others)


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
