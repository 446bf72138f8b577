"""Dealing a game: from a lobby, against a computer, as the lesson, or with no lobby at all."""

from collections.abc import Sequence

from tgbot.play.cancelling import call_off
from tgbot.play.events import Dealt
from tgbot.play.seating import enrol, free_mascot, new_id
from tgbot.play.turns import start_turn
from tgbot.play.work import Work
from tgbot.rules import lesson
from tgbot.rules.deal import Deal, deal
from tgbot.rules.game import Status
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.lobby import Lobby, Options
from tgbot.rules.modes import Mode, ordinary_mode
from tgbot.rules.player import Level, Player
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import Match, OpenLobby, User


async def begin_from(work: Work, lobby: OpenLobby) -> None:
    players = lobby.lobby.turn_order(work.random)
    options = lobby.lobby.options.for_players(len(players))
    cards = deal(options.rules, len(players), work.random)
    match = Match(
        id=lobby.id,
        mascot=lobby.mascot,
        venue=lobby.venue,
        players=players,
        options=options,
        deal=cards,
        mode=ordinary_mode(players, in_group=lobby.venue is not None),
    )
    await _begin(work, match)


async def begin_solo(work: Work, user: User, level: Level) -> None:
    lobby = Lobby(user.id, Options(), (Player(user.id, user.name),)).with_computer(level)
    match = _private_match(
        work, user, Mode.SOLO, lobby.turn_order(work.random), deal(HouseRules(), 2, work.random)
    )
    for other in await work.store.get_readable(Match, user.games):
        # Most likely a doubled tap: the same game is already there, untouched.
        same = other.mode is match.mode and set(other.players) == set(match.players)
        if same and all(other.players[move.player].level for move, _ in other.game.history):
            raise Refusal(Reason.ALREADY_BEGUN)
    await begin_for(work, [user], match)


async def begin_lesson(work: Work, user: User) -> Match | None:
    """Begin it afresh; or return the one that is there already, if nobody has moved in it."""
    for running in await _lessons_of(work, user):
        if not running.moves:
            return running
    await drop_lesson(work, user)
    players = (Player(user.id, user.name), Player(-1, level=Level.EASY))
    match = _private_match(work, user, Mode.LESSON, players, lesson.DEAL)
    await begin_for(work, [user], match)
    return None


def new_duel(work: Work, users: Sequence[User], mode: Mode, options: Options) -> Match:
    """Dealt, but not yet begun. The first of the two starts."""
    options = options.for_players(len(users))
    return Match(
        id=new_id(),
        mascot=free_mascot(work, *users),
        venue=None,
        players=tuple(Player(user.id, user.name) for user in users),
        options=options,
        deal=deal(options.rules, len(users), work.random),
        mode=mode,
    )


async def begin_for(work: Work, users: Sequence[User], match: Match) -> None:
    """For a game that had no lobby."""
    for user in users:
        await enrol(work, user, match)
    await _begin(work, match)


async def running_together(work: Work, one: User, other: User) -> list[Match]:
    return await work.store.get_readable(Match, one.games.keys() & other.games.keys())


async def drop_lesson(work: Work, user: User) -> None:
    for running in await _lessons_of(work, user):
        await call_off(work, running)


async def _lessons_of(work: Work, user: User) -> list[Match]:
    matches = await work.store.get_readable(Match, user.games)
    return [m for m in matches if m.mode is Mode.LESSON and m.game.status is Status.RUNNING]


def _private_match(
    work: Work, user: User, mode: Mode, players: tuple[Player, ...], cards: Deal
) -> Match:
    options = Options(turn_seconds=work.default_turn_seconds)
    return Match(
        id=new_id(),
        mascot=free_mascot(work, user),
        venue=None,
        players=players,
        options=options,
        deal=cards,
        mode=mode,
    )


async def _begin(work: Work, match: Match) -> None:
    work.store.put(match)
    await start_turn(work, match)
    await work.emit(Dealt(match))
