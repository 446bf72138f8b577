"""How close the others are to a code, from one player's view and never from their hands."""

from collections.abc import Iterable, Mapping
from math import prod

from tgbot.deduction.notepad import candidates, fitting_table_and_answers
from tgbot.deduction.odds import odds_for
from tgbot.rules.code_set import BIT, CodeSet, saying_yes
from tgbot.rules.hearing import withheld
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess, Played
from tgbot.rules.view import View


def closest_code(public: View, seat: int) -> tuple[int, int]:
    """As the group can tell: the most codes that a seat has left for its closest target, and who.

    The group knows which questions the seat has asked, even where it has not heard the answers.
    """
    own = [played for played in public.history if played.move.player == seat]

    def most_left(target: int) -> int:
        parts = cells(candidates(public, target), _unheard(public, own, target))
        return max(part.bit_count() for part in parts)

    return min((most_left(target), target) for target in public.opponents if target != seat)


def exposure_by_their_turn(view: View, listener: int) -> CodeSet:
    """The codes that the player could hold, as `listener` will know them on their next turn."""
    assert view.seat is not None
    return fitting_table_and_answers(view, _heard_by_their_turn(view, listener), view.seat)


def coming_answers(view: View, target: int) -> list[CodeSet]:
    """For each late answer about `target` not yet heard, the codes that would answer yes."""
    if view.rules.answers is not Answers.LATE:
        return []
    return _unheard(view, view.history, target)


def best_guess(view: View, known: Mapping[int, CodeSet]) -> tuple[Guess, float]:
    """The guess most likely to be right, over all opponents, and its chance."""
    odds = odds_for(view)
    target = max(known, key=lambda seat: odds.best_chance(known[seat]))
    return Guess(view.turn, target, odds.likeliest(known[target])), odds.best_chance(known[target])


def chance_of(view: View, guess: Guess) -> float:
    return odds_for(view).chance(BIT[guess.code], candidates(view, guess.target))


def cells(codes: CodeSet, cuts: Iterable[CodeSet]) -> list[CodeSet]:
    """Partition `codes` by the answers to several questions, each given as its yes-set."""
    parts = [codes]
    for cut in cuts:
        parts = [part for whole in parts for part in (whole & cut, whole & ~cut) if part]
    return parts


def danger(view: View, planned: Ask | None = None) -> float:
    """The chance that an opponent is sure of a code on their coming turn, if we ask and wait.

    It counts the questions asked so far and the planned one, not those still to come.
    """
    assert view.seat is not None
    if any(exposure_by_their_turn(view, seat).bit_count() == 1 for seat in view.opponents):
        return 1
    odds = odds_for(view)
    return 1 - prod(
        1 - odds.chance(solved, candidates(view, target))
        for target in view.opponents
        if (solved := _solved_for_others(view, target, planned))
    )


def _solved_for_others(view: View, target: int, planned: Ask | None) -> CodeSet:
    """The target's codes that, if held, another opponent will be sure of on their next turn."""
    solved = 0
    for listener in view.opponents:
        if listener != target:
            heard = _heard_by_their_turn(view, listener)
            if planned and view.rules.answers is Answers.PUBLIC:
                heard.append(Played(planned))
            codes = fitting_table_and_answers(view, heard, target)
            for cell in cells(codes, _unheard(view, heard, target)):
                solved |= cell if cell.bit_count() == 1 else 0
    return solved


def _heard_by_their_turn(view: View, listener: int) -> list[Played]:
    """The moves whose results `listener` will know on their next turn, even if we do not."""
    seats = len(view.codes)
    ahead = {(view.turn + step) % seats for step in range((listener - view.turn) % seats)}
    freed = ahead if view.rules.answers is Answers.LATE else set()
    unheard = {
        at
        for at in withheld(view.history, view.rules.answers)
        if isinstance(move := view.history[at].move, Ask)
        and listener not in (move.player, move.target)
        and move.player not in freed
    }
    return [played for at, played in enumerate(view.history) if at not in unheard]


def _unheard(view: View, moves: Iterable[Played], target: int) -> list[CodeSet]:
    return [
        saying_yes(move.question.claim(view.table))
        for move, result in moves
        if isinstance(move, Ask) and move.target == target and result is None
    ]
