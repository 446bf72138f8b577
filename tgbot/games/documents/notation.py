"""Moves as short lines of text. A stored game is its deal and these lines."""

from functools import lru_cache

from tgbot.rules.cards import to_code
from tgbot.rules.moves import Ask, Guess, Miss, Move, Resign
from tgbot.rules.question import Question, Reference, Relation, Subject


def write_move(move: Move) -> str:
    match move:
        case Ask(player, target, Question(subject, relation, reference)):
            cited = "".join(
                [*(f"+{i}" for i in reference.plus), *(f"-{i}" for i in reference.minus)]
            )
            return f"{player} ask {target} {subject} {relation} {cited or reference.number}"
        case Guess(player, target, code):
            return f"{player} guess {target} {' '.join(map(str, code))}"
        case Miss(player):
            return f"{player} miss"
        case Resign(player):
            return f"{player} resign"


@lru_cache(maxsize=4096)
def read_move(line: str) -> Move:
    match line.split():
        case [player, "ask", target, subject, relation, cited]:
            question = Question(Subject(subject), Relation(relation), _read_reference(cited))
            return Ask(int(player), int(target), question)
        case [player, "guess", target, *cards]:
            return Guess(int(player), int(target), to_code(map(int, cards)))
        case [player, "miss"]:
            return Miss(int(player))
        case [player, "resign"]:
            return Resign(int(player))
    raise ValueError("not a move")


def _read_reference(cited: str) -> Reference:
    if cited.isdigit():
        return Reference(number=int(cited))
    signed = list(zip(cited[::2], map(int, cited[1::2]), strict=True))
    return Reference(
        tuple(position for sign, position in signed if sign == "+"),
        tuple(position for sign, position in signed if sign == "-"),
    )
