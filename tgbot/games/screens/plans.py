"""A waiting player's plan, behind ⏭, with the buttons that build its next part."""

from tgbot.deduction.plans import open_branches
from tgbot.games.screens import notepad
from tgbot.games.screens.news import to_the_game
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import question_sentence
from tgbot.games.screens.turn import guess_shortcuts, question_shortcuts
from tgbot.games.screens.wizard import target_gone
from tgbot.rules.drafts import Draft, GuessDraft
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.plans import Plan, Slot
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, Style, button, last_row, lines, screen
from tgbot.ui.taps import Action


def slot_offered(scene: Scene, *, to_change: bool = False) -> Slot | None:
    """The part of the plan that its page asks for. None if there is nothing to add."""
    plan = scene.plan
    if plan is None or to_change or plan.move.target in scene.view.out:
        return Slot.NEXT
    branches = open_branches(scene.view, plan, notepad=scene.options.notepad)
    return next((slot for slot in branches if slot not in plan.branches), None)


def plan_page(t: Language, scene: Scene, *, to_change: bool = False) -> Screen:
    """The plan so far, and shortcuts for its first empty slot, on the notepad as it would be."""
    plan, offered = scene.plan, slot_offered(scene, to_change=to_change)
    if plan is None or offered is Slot.NEXT:
        return _first_move(t, scene)
    branches = open_branches(scene.view, plan, notepad=scene.options.notepad)
    empty = [scene.supposing(offered)] if offered else []
    keyboard = [
        *(row for then in empty for row in question_shortcuts(t, then)),
        [
            button(t(f"button.branch.{slot.name.lower()}"), scene.supposing(slot).tap(Action.ASK))
            for slot in branches
        ],
        [
            button(t("button.back"), scene.tap(Action.TURN)),
            button(t("button.change_plan"), scene.plan_tap(Action.PLAN, scene.mover)),
            button(t("button.unplan"), scene.plan_tap(Action.UNPLAN, scene.mover)),
        ],
    ]
    offers = (
        lines(t(f"plan.offer.{then.slot.name.lower()}"), notepad.summary(t, then, plan.move.target))
        for then in empty
    )
    return screen(
        t,
        lines(t("plan.title"), _described(t, scene, plan)),
        lines(*offers, scene.heading.title(t)),
        keyboard=keyboard,
        live=scene.heading.id,
    )


def dropping(t: Language, scene: Scene, plan: Plan) -> Screen:
    confirmed = scene.plan_tap(Action.UNPLAN_CONFIRMED, scene.mover)
    keep = button(t("button.cancel"), scene.tap(Action.TURN))
    return screen(
        t,
        lines(t("plan.confirm_drop"), _described(t, scene, plan), scene.heading.title(t)),
        keyboard=[last_row(t("button.unplan_confirm"), confirmed, Style.DANGER, keep)],
        live=scene.heading.id,
    )


def not_your_turn(t: Language, scene: Scene, seat: int, draft: Draft) -> Screen:
    """The group's reply to a move typed out of turn. It is the same with or without a plan."""
    action = Action.GUESS if isinstance(draft, GuessDraft) else Action.ASK
    onward = button(t("button.plan"), scene.plan_tap(action, seat).carrying(draft))
    text = t("plan.in_group", player=scene.name(t, seat))
    return screen(t, text, keyboard=[[onward], [to_the_game(t, scene)]])


def _first_move(t: Language, scene: Scene) -> Screen:
    target = scene.plan.move.target if scene.plan else None
    gone = (
        target_gone(t, scene, target) if target is not None and target in scene.view.out else None
    )
    return screen(
        t,
        lines(*(notepad.summary(t, scene, target) for target in scene.view.opponents)),
        lines(gone, t("plan.offer.next"), scene.heading.title(t)),
        keyboard=[
            *guess_shortcuts(t, scene),
            *question_shortcuts(t, scene),
            [
                button(t("button.ask"), scene.tap(Action.ASK)),
                button(t("button.guess"), scene.tap(Action.GUESS)),
                button(t("button.back"), scene.tap(Action.TURN)),
            ],
        ],
        live=scene.heading.id,
    )


def _described(t: Language, scene: Scene, plan: Plan) -> str:
    branches = (
        t(f"plan.branch.{slot.name.lower()}", move=_in_words(t, scene, plan.branches[slot].move))
        for slot in sorted(plan.branches)
    )
    return lines(_in_words(t, scene, plan.move), *branches)


def _in_words(t: Language, scene: Scene, move: Ask | Guess) -> str:
    target = scene.name(t, move.target)
    if isinstance(move, Guess):
        return t("plan.guess", target=target, code=t.cards(move.code))
    return t(
        "plan.ask", target=target, question=question_sentence(t, move.question, scene.view.table)
    )
