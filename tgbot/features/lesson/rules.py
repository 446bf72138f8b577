"""The lesson's deal and script. The pupil is seat 0, and the computer seat 1."""

from tgbot.rules.deal import Deal
from tgbot.rules.game import Game
from tgbot.rules.house_rules import HouseRules
from tgbot.rules.moves import Ask
from tgbot.rules.question import Question, Relation, Subject, table_references

DEAL = Deal(HouseRules(), (3, 4, 5, 10), ((5, 7, 7), (2, 3, 3)))
_FORMAT_1_OPENING = 4
"""Lessons stored in format 1 have another deal, and began with this many moves already made."""


def _ask(seat: int, subject: Subject, relation: Relation, value: int) -> Ask:
    return Ask(seat, 1 - seat, Question(subject, relation, table_references(DEAL.table)[value]))


BY_A_CARD = _ask(0, Subject.HIGHEST, Relation.LESS, 4)
BY_A_SUM = _ask(0, Subject.TOTAL, Relation.EQUAL, 8)
SCRIPT = (
    BY_A_CARD,
    _ask(1, Subject.TOTAL, Relation.EQUAL, 19),
    BY_A_SUM,
    _ask(1, Subject.LOWEST, Relation.GREATER, 4),
)
"""The scripted moves. They leave the pupil one possible code, and the computer four."""


def scripted_reply(game: Game) -> Ask | None:
    """The computer's next scripted move. It then repeats its last one, so that it never wins."""
    made = [played.move for played in game.history]
    lines = (ask for ask in SCRIPT if ask.player == game.turn and ask not in made)
    return next(lines, SCRIPT[-1]) if game.deal == DEAL else None


def scripted_moves(game: Game) -> set[int]:
    """The numbers, from 1, of the moves that the script dictated."""
    if game.deal != DEAL:
        return set(range(1, _FORMAT_1_OPENING + 1))
    return {number for number, (move, _) in enumerate(game.history, 1) if move in SCRIPT}
