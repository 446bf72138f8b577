"""Dealing a game: from a lobby, against a computer, or as the lesson."""

from tgbot.play.events import Dealt
from tgbot.play.seating import enrol, free_mascot, new_id
from tgbot.play.turns import start_turn
from tgbot.play.work import Work
from tgbot.rules.deal import Deal, deal
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.lobby import Lobby, Options
from tgbot.rules.modes import Mode, ordinary_mode
from tgbot.rules.moves import Ask
from tgbot.rules.player import Level, Player
from tgbot.rules.question import Question, Relation, Subject, table_references
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import Match, OpenLobby, User

LESSON_DEAL = Deal(HouseRules(), (2, 5, 7, 10), ((4, 9, 11), (3, 6, 8)))
LESSON_OPENING = (
    (Subject.TOTAL, Relation.EQUAL, 17),
    (Subject.HIGHEST, Relation.GREATER, 5),
    (Subject.SPREAD, Relation.EQUAL, 5),
    (Subject.LOWEST, Relation.LESS, 10),
)
"""Asked in turn before the pupil arrives. It leaves them two codes, one question from the end."""


async def begin_from(work: Work, lobby: OpenLobby) -> None:
    options = lobby.lobby.options
    players = lobby.lobby.turn_order(work.random)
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
    await _begin_private(work, user, match)


async def begin_lesson(work: Work, user: User) -> None:
    match = _private_match(
        work,
        user,
        Mode.LESSON,
        (Player(user.id, user.name), Player(-1, level=Level.EASY)),
        LESSON_DEAL,
    )
    for subject, relation, value in LESSON_OPENING:
        seat, reference = match.game.turn, table_references(LESSON_DEAL.table)[value]
        match.play(Ask(seat, 1 - seat, Question(subject, relation, reference)))
    await _begin_private(work, user, match)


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


async def _begin_private(work: Work, user: User, match: Match) -> None:
    for other in await work.store.get_readable(Match, user.games):
        # Most likely a doubled tap: the same game is already there, untouched.
        same = other.mode is match.mode and set(other.players) == set(match.players)
        played = other.game.history[len(match.moves) :]
        if same and all(other.players[move.player].level for move, _ in played):
            raise Refusal(Reason.ALREADY_BEGUN)
    await enrol(work, user, match)
    await _begin(work, match)


async def _begin(work: Work, match: Match) -> None:
    work.store.put(match)
    await start_turn(work, match)
    await work.emit(Dealt(match))
