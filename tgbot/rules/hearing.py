"""Who has heard which answer while a game is running."""

from collections.abc import Sequence

from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Played


def withheld(history: Sequence[Played], answers: Answers) -> list[int]:
    """The history indexes of the answers that only their asker and target have heard."""
    if answers is Answers.PUBLIC:
        return []
    places: Sequence[int] = range(len(history))
    if answers is Answers.LATE:
        # A late answer is revealed by its asker's next move of any kind, resigning included.
        places = sorted({played.move.player: at for at, played in enumerate(history)}.values())
    return [at for at in places if isinstance(history[at].move, Ask)]


def heard_by(seat: int | None, history: Sequence[Played], answers: Answers) -> tuple[Played, ...]:
    """The history with the answers this seat has not heard blanked. Seat None is the group."""
    heard = list(history)
    for at in withheld(history, answers):
        heard[at] = as_heard_by(seat, heard[at])
    return tuple(heard)


def revealed_by_last(moves: int, history: Sequence[Played], answers: Answers) -> list[int]:
    """The indexes of the late answers that were withheld before the last few moves, and not now."""
    still = withheld(history, answers)
    return [at for at in withheld(history[:-moves], answers) if at not in still]


def as_heard_by(seat: int | None, played: Played) -> Played:
    """A move with a withheld answer as one seat sees it: only asker and target get the answer."""
    move = played.move
    if isinstance(move, Ask) and seat not in (move.player, move.target):
        return Played(move)
    return played
