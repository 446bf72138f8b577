"""What one player may know. Screens and computer players get a `View`, never the `Game`."""

from dataclasses import dataclass, field, replace

from tgbot.rules.cards import Code, Table
from tgbot.rules.deal import EMPTY_HAND
from tgbot.rules.game import Game, Status
from tgbot.rules.hearing import heard_by
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.moves import Played


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    """Whose view this is; None for what everyone sees."""
    rules: HouseRules
    table: Table
    codes: tuple[Code | None, ...] = field(repr=False)
    history: tuple[Played, ...] = field(repr=False)
    out: tuple[int, ...]
    turn: int
    turn_number: int
    status: Status
    winner: int | None

    @property
    def code(self) -> Code | None:
        return None if self.seat is None else self.codes[self.seat]

    @property
    def is_running(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def is_my_turn(self) -> bool:
        return self.is_running and self.turn == self.seat

    @property
    def is_out(self) -> bool:
        return self.seat in self.out

    @property
    def opponents(self) -> list[int]:
        """The other players who are still in."""
        return [s for s in range(len(self.codes)) if s != self.seat and s not in self.out]


def view_of(game: Game, seat: int | None = None) -> View:
    """What one seat may know. Once the game has ended, that is everything."""
    deal, secret = game.deal, game.status is Status.RUNNING
    history = heard_by(seat, game.history, deal.rules.answers) if secret else game.history
    codes = tuple(
        None if (secret and s != seat) or code == EMPTY_HAND else code
        for s, code in enumerate(deal.codes)
    )
    return View(
        seat=seat,
        rules=deal.rules,
        table=deal.table,
        codes=codes,
        history=history,
        out=game.out,
        turn=game.turn,
        turn_number=game.turn_number,
        status=game.status,
        winner=game.winner,
    )


def view_then(ended: View, seat: int, moves: int) -> View:
    """The cards and answers that a seat knew after that many moves. The rest is as at the end."""
    return replace(
        ended,
        seat=seat,
        codes=tuple(code if s == seat else None for s, code in enumerate(ended.codes)),
        history=heard_by(seat, ended.history[:moves], ended.rules.answers),
    )
