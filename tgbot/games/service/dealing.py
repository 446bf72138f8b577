"""Dealing a new game, and beginning it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.events import Dealt
from tgbot.games.service.clock import start_turn
from tgbot.games.service.limits import add_to_profile, free_mascot, new_id
from tgbot.rules.deal import Deal, deal
from tgbot.rules.options import Options
from tgbot.rules.player import Player

M = TypeVar("M", bound=Match)


def new_duel(
    work: UnitOfWork, mode: type[M], users: Sequence[User], options: Options, **fields: Any
) -> M:
    """Deal a game without beginning it. The first user starts. `fields` are the mode's own."""
    options = options.for_players(len(users))
    return mode(
        id=new_id(),
        mascot=free_mascot(work, *users),
        venue=None,
        players=tuple(Player(user.id, user.name) for user in users),
        options=options,
        deal=deal(options.rules, len(users), work.random),
        **fields,
    )


async def begin_for(work: UnitOfWork, users: Sequence[User], match: Match) -> None:
    """Add a game that had no lobby to its players' profiles, and begin it."""
    for user in users:
        await add_to_profile(work, user, match)
    await begin(work, match)


def new_solo_game(
    work: UnitOfWork,
    mode: type[M],
    user: User,
    players: tuple[Player, ...],
    cards: Deal,
    **fields: Any,
) -> M:
    """Make a game for one user and computers, with the default clock."""
    return mode(
        id=new_id(),
        mascot=free_mascot(work, user),
        venue=None,
        players=players,
        options=Options(turn_seconds=work.default_turn_seconds),
        deal=cards,
        **fields,
    )


async def begin(work: UnitOfWork, match: Match) -> None:
    work.store.put(match)
    await start_turn(work, match)
    await work.emit(Dealt(match))
