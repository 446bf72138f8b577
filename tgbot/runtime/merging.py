"""Sending a chat's backlog in fewer messages, without losing or reordering anything."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from tgbot.screens.screen import MAX_TEXT, length_of
from tgbot.store.queues import Letter

LOOK_AHEAD = 8
"""Few enough that the merged message stays within Telegram's limits on entities and buttons."""


def merge(waiting: Sequence[Letter]) -> tuple[Letter, int]:
    """One letter that does for the first few, and how many those are."""
    first = waiting[0]
    run = [first, *_followers(first, waiting[1:LOOK_AHEAD])]
    while len(run) > 1 and _is_a_move(first) and length_of(_digest(run).text) > MAX_TEXT:
        run.pop()
    if len(run) > 1 and _is_a_move(first):
        return _digest(run), len(run)
    retires = max(letter.retires for letter in run)
    return replace(run[-1], repost=any(letter.repost for letter in run), retires=retires), len(run)


def is_overtaken(edit: Letter, later: Iterable[Letter]) -> bool:
    """Whether a later letter edits the same message, and nothing but its look is lost with this."""
    if edit.retires or edit.must_be_seen or edit.repost:
        return False
    return any(_is_same_message(edit, letter) and not letter.repost for letter in later)


def _is_a_move(letter: Letter) -> bool:
    """With a message of its own, unlike a board's."""
    return bool(letter.brief and not letter.card)


def _is_same_message(first: Letter, other: Letter) -> bool:
    same_card = first.card and first.card == other.card
    return (
        first.chat == other.chat
        and not other.removes
        and bool(same_card or (first.edits and first.edits == other.edits))
    )


def _followers(first: Letter, rest: Sequence[Letter]) -> Iterator[Letter]:
    for letter in rest:
        same_place = (letter.chat, letter.thread) == (first.chat, first.thread)
        same_message = _is_same_message(first, letter)
        repeats_in_group = letter == first and first.chat < 0
        if not (
            same_place
            and (same_message or repeats_in_group or (_is_a_move(first) and _is_a_move(letter)))
        ):
            return
        yield letter


def _digest(moves: Sequence[Letter]) -> Letter:
    """Every move in order; only each game's latest keeps its table, turn and buttons."""
    latest = {letter.game: letter for letter in moves}
    text = "\n\n".join(
        letter.text if latest[letter.game] is letter else letter.brief for letter in moves
    )
    keyboard = [
        [button | {"text": f"{button['text']} {letter.badge}"} for button in row]
        if len(latest) > 1
        else row
        for letter in latest.values()
        for row in letter.keyboard
    ]
    return replace(
        moves[-1], text=text, keyboard=keyboard, silent=all(letter.silent for letter in moves)
    )
