"""Whether a plan still makes sense, judged from its planner's view alone."""

from collections.abc import Iterator

from tgbot.deduction.notepad import candidates, known_answer
from tgbot.deduction.race import exposure_by_their_turn
from tgbot.rules.code_set import BIT
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.plans import BRANCHES, Drop, Plan, Slot, view_in
from tgbot.rules.view import View


def new_plan(view: View, move: Ask | Guess) -> Plan:
    return Plan(move, tuple(_doubts(view, move)))


def why_dropped(view: View, plan: Plan, *, notepad: bool) -> Drop | None:
    """The reason not to play the plan now that its turn has come, if there is one."""
    if plan.move.target in view.out:
        return Drop.TARGET_OUT
    if not notepad:
        return None
    threats = (exposure_by_their_turn(view, seat).bit_count() for seat in view.opponents)
    reasons = [doubt for doubt in _doubts(view, plan.move) if doubt not in plan.despite]
    if isinstance(plan.move, Ask) and 1 in threats:
        reasons.append(Drop.LAST_CHANCE)
    return next(iter(reasons), None)


def open_branches(view: View, plan: Plan, *, notepad: bool) -> list[Slot]:
    """The answers for which a further question is worth planning."""
    if not isinstance(plan.move, Ask) or plan.move.target in view.out:
        return []
    left = {slot: candidates(view_in(slot, view, plan), plan.move.target) for slot in BRANCHES}
    return [slot for slot in BRANCHES if not notepad or left[slot].bit_count() > 1]


def _doubts(view: View, move: Ask | Guess) -> Iterator[Drop]:
    if isinstance(move, Guess):
        if not candidates(view, move.target) & BIT[move.code]:
            yield Drop.GUESS_REFUTED
        return
    if any(candidates(view, seat).bit_count() == 1 for seat in view.opponents):
        yield Drop.SURE_OF_A_CODE
    if known_answer(view, move.target, move.question) is not None:
        yield Drop.ANSWER_KNOWN
