"""Making, dropping and playing plans. Nothing here tells anyone but the planner of a plan."""

from dataclasses import replace

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.deduction.plans import new_plan, open_branches, why_dropped
from tgbot.games.documents.match import Match
from tgbot.games.service.access import seat_in
from tgbot.rules.game import Status, check, check_still_in
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.plans import Drop, Plan, Slot, stamp, view_in
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.view import View, view_of


def check_may_plan(match: Match, user_id: int, slot: Slot, meant_for: int | None) -> View:
    """Return the view to plan that slot on, or refuse. `meant_for` is a button's stamp."""
    seat = seat_in(match, user_id)
    check_still_in(match.game, seat)
    if not match.traits.has_plans:
        raise Refusal(Reason.NOT_YOUR_TURN)
    view, plan = view_of(match.game, seat), match.planning.of_seat(seat)
    branches = open_branches(view, plan, notepad=match.options.notepad) if plan else []
    view = view_in(slot, view, plan)
    if slot not in (Slot.NEXT, *branches) or meant_for not in (None, stamp(view, seat)):
        raise Refusal(Reason.STALE)
    return view


def save_plan(
    work: UnitOfWork,
    match: Match,
    user_id: int,
    move: Ask | Guess,
    slot: Slot,
    meant_for: int | None,
) -> None:
    view = check_may_plan(match, user_id, slot, meant_for)
    if not match.may_plan(user_id) or move.player != view.seat:
        raise Refusal(Reason.STALE)
    check(replace(match.game, turn=move.player), move)
    plan, earlier = new_plan(view, move), match.planning.of_seat(move.player)
    if earlier and slot is not Slot.NEXT:
        if isinstance(move, Guess):
            raise Refusal(Reason.MALFORMED)
        plan = replace(earlier, branches={**earlier.branches, slot: plan})
    elif earlier and earlier.move == move:
        plan = earlier
    match.planning.keep(move.player, plan)
    work.store.put(match)


def drop_plan(work: UnitOfWork, match: Match, user_id: int, meant_for: int) -> None:
    check_may_plan(match, user_id, Slot.NEXT, meant_for)
    match.planning.keep(seat_in(match, user_id), None)
    work.store.put(match)


def objection_to(match: Match, plan: Plan) -> Drop | None:
    return why_dropped(view_of(match.game, plan.move.player), plan, notepad=match.options.notepad)


def play_plans(match: Match) -> tuple[Ask | Guess, ...]:
    """Play each plan whose turn has come, until a player has none. Returns their moves."""
    planning, moves = match.planning, []
    planning.dropped = None
    while match.game.status is Status.RUNNING and (plan := planning.of_seat(match.game.turn)):
        planning.dropped = objection_to(match, plan)
        if planning.dropped:
            planning.keep(plan.move.player, None)
            break
        planning.played.append(len(match.moves))
        match.play(plan.move)
        planning.keep(plan.move.player, plan.after(match.game.history[-1].result))
        moves.append(plan.move)
    return tuple(moves)
