"""Beginning a game against a computer."""

from enum import auto

from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match, SoloMatch
from tgbot.games.service.dealing import begin_for, new_solo_game
from tgbot.rules.deal import deal
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.lobby import Lobby
from tgbot.rules.options import Options
from tgbot.rules.player import Level, Player
from tgbot.rules.refusal import Refusal, RefusalReason


class SoloReason(RefusalReason):
    ALREADY_BEGUN = auto()


async def begin_solo(work: UnitOfWork, user: User, level: Level) -> None:
    lobby = Lobby(user.id, Options(), (Player(user.id, user.name),)).with_computer(level)
    players, cards = lobby.turn_order(work.random), deal(HouseRules(), 2, work.random)
    match = new_solo_game(work, SoloMatch, user, players, cards)
    for other in await work.store.get_readable(Match, user.games):
        # Probably a double tap: the same kind of game exists, and the user has not moved in it.
        same = isinstance(other, SoloMatch) and set(other.players) == set(match.players)
        if same and all(other.players[move.player].level for move, _ in other.game.history):
            raise Refusal(SoloReason.ALREADY_BEGUN)
    await begin_for(work, [user], match)
