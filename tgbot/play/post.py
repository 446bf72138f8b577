"""Turning screens into letters in the outbox."""

from typing import Any

import msgspec

from tgbot.play.work import Work
from tgbot.screens.screen import Screen
from tgbot.store.documents import Group, Match, Sitting
from tgbot.store.queues import Letter


def letter(chat: int, screen: Screen, **details: Any) -> Letter:
    picture = msgspec.to_builtins(screen.picture)
    return Letter(chat, screen.text, screen.keyboard, picture=picture, **details)


def to_user(work: Work, user_id: int, screen: Screen, **details: Any) -> None:
    work.store.send(user_id, letter(user_id, screen, **details))


def to_player(work: Work, match: Match, seat: int, screen: Screen) -> None:
    to_user(work, match.players[seat].id, screen, silent=match.quiet.covers(work.now))


def to_group(work: Work, group: Group, thread: int | None, screen: Screen, **details: Any) -> None:
    silent = group.quiet.covers(work.now)
    # A supergroup keeps the lane it had as a group, so that letters stay in order across the move.
    lane = group.moved_from or group.id
    work.store.send(lane, letter(group.id, screen, thread=thread, silent=silent, **details))


def to_venue(work: Work, group: Group, game: Sitting, screen: Screen, **details: Any) -> None:
    assert game.venue is not None
    to_group(work, group, game.venue.thread, screen, game=game.id, **details)
