"""The lobby: the players and options of a game that has not begun."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from tgbot.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from tgbot.rules.options import Options
from tgbot.rules.player import Level, Player
from tgbot.rules.refusal import Reason, Refusal


@dataclass(frozen=True, slots=True)
class Guest:
    """Someone with a reserved seat. An @mention may give only a username, and no id."""

    id: int = 0
    name: str = ""
    username: str = ""

    def is_same(self, other: "Guest") -> bool:
        if self.id and other.id:
            return self.id == other.id
        return bool(self.username) and self.username.lower() == other.username.lower()


@dataclass(frozen=True, slots=True)
class Lobby:
    creator: int
    options: Options
    players: tuple[Player, ...] = ()
    expected: tuple[Player, ...] = ()
    """For a rematch: the last game's players, in their new turn order."""
    guests: tuple[Guest, ...] = ()
    """People who have not yet taken their reserved seats. Anyone may take the other seats."""

    @property
    def free_seats(self) -> int:
        return MAX_PLAYERS - len(self.everyone) - len(self.guests)

    @property
    def awaited(self) -> list[Player]:
        return [player for player in self.expected if player.is_user and not self.seats(player.id)]

    @property
    def everyone(self) -> tuple[Player, ...]:
        """The seated players, and the players that a rematch is still waiting for."""
        return (*self.players, *self.awaited)

    @property
    def is_complete(self) -> bool:
        everyone_is_back = len(self.expected) >= MIN_PLAYERS and not self.awaited
        return everyone_is_back or len(self.players) == MAX_PLAYERS

    def seats(self, player_id: int) -> bool:
        return any(player.id == player_id for player in self.players)

    def involves(self, player_id: int) -> bool:
        return any(player.id == player_id for player in self.everyone)

    def people_besides(self, user_id: int) -> list[Player]:
        return [player for player in self.everyone if player.is_user and player.id != user_id]

    def check_seated(self, player_id: int) -> None:
        if not self.seats(player_id):
            raise Refusal(Reason.NOT_SEATED)

    def with_player(self, player: Player) -> "Lobby":
        if self.seats(player.id):
            raise Refusal(Reason.ALREADY_SEATED)
        if len(self.players) == MAX_PLAYERS:
            raise Refusal(Reason.LOBBY_FULL)
        is_extra = self.awaited and not self.involves(player.id)
        if is_extra and (player.is_user or len(self.everyone) >= MAX_PLAYERS):
            raise Refusal(Reason.SEATS_KEPT)
        if self.guests and not self.free_seats:
            raise Refusal(Reason.KEPT_FOR_GUESTS)
        return replace(self, players=(*self.players, player))

    def with_guests(self, guests: Iterable[Guest]) -> "Lobby":
        lobby = self
        for guest in guests:
            lobby = replace(lobby, guests=(*lobby.without_guest(guest).guests, guest))
        if lobby.free_seats < 0:
            raise Refusal(Reason.TOO_MANY_GUESTS, limit=MAX_PLAYERS)
        return lobby

    def without_guest(self, guest: Guest) -> "Lobby":
        return replace(self, guests=tuple(g for g in self.guests if not g.is_same(guest)))

    def with_computer(self, level: Level) -> "Lobby":
        lowest_id = min([0, *(player.id for player in self.players + self.expected)])
        return self.with_player(Player(lowest_id - 1, level=level))

    def without(self, player_id: int) -> "Lobby":
        self.check_seated(player_id)
        return replace(self, players=tuple(p for p in self.players if p.id != player_id))

    def turn_order(self, random: Random) -> tuple[Player, ...]:
        if len(self.players) < MIN_PLAYERS:
            raise Refusal(Reason.TOO_FEW_PLAYERS)
        if self.expected:
            places = {player.id: place for place, player in enumerate(self.expected)}
            return tuple(sorted(self.players, key=lambda p: places.get(p.id, MAX_PLAYERS)))
        starter = random.randrange(len(self.players))
        return self.players[starter:] + self.players[:starter]
