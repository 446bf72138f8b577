"""A player's private cards: the hand, the turn, and what came of their move."""

from dataclasses import replace

from tgbot.games.screens import news, notepad, race
from tgbot.games.screens.extra_time import may_extend
from tgbot.games.screens.notepad import notepad_button
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import (
    answer_word,
    deadline_line,
    hand_and_table,
    last_move,
    latest_moves,
    move_report,
    outcome,
    table_line,
)
from tgbot.games.screens.wizard import step_tap
from tgbot.rules.drafts import GuessDraft, QuestionDraft
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess, Miss
from tgbot.rules.question import ONE_CARD
from tgbot.rules.view import View
from tgbot.ui.language import Language
from tgbot.ui.pictures.picture import Picture, PictureKind, Row
from tgbot.ui.screen import (
    Button,
    Keyboard,
    Screen,
    button,
    fitted_rows,
    lines,
    popup,
    screen,
    with_first_line,
)
from tgbot.ui.taps import Action


def hand(t: Language, scene: Scene) -> Screen:
    if own := scene.screens.hand(t, scene):
        return own
    opponents = (scene.name(t, s) for s in range(len(scene.players)) if s != scene.view.seat)
    return screen(
        t,
        lines(scene.heading.title(t), t("hand.against", players=t.listing(opponents))),
        lines(t("line.code", cards=t.cards(scene.view.code or ())), table_line(t, scene)),
        t("hand.keep_secret"),
        keyboard=[[news.to_the_game(t, scene)]],
        picture=hand_picture(t, scene),
    )


def hand_picture(t: Language, scene: Scene) -> Picture:
    assert scene.view.code is not None
    return Picture(PictureKind.HAND, t.code, t("picture.hand"), (Row("", scene.view.code),))


def hand_popup(t: Language, scene: Scene) -> str:
    return popup(t, scene.heading.label(t), hand_and_table(t, scene))


def turn_card(
    t: Language, scene: Scene, *, reminder: bool = False, seen_before: bool = False
) -> Screen:
    """The state of a running game for one player, with buttons to move if it is their turn.

    A notification shows only its first words, so those say whose turn it is and what happened.
    """
    view = scene.view
    if own := scene.screens.turn_card(t, scene, seen_before=seen_before):
        return own
    happened = _what_happened(t, scene) or t("turn.begun")
    if scene.dropped:
        happened = lines(t(f"plan.dropped.{scene.dropped}"), None if scene.ephemeral else happened)
    if view.is_my_turn:
        opening = f"{t('turn.reminder') if reminder else t('turn.yours')} {happened}"
    else:
        waiting = t("line.turn", player=scene.name(t, view.turn))
        opening = lines(f"{t('turn.watching')} {waiting}" if view.is_out else waiting, happened)
    # In private, a vote has a message of its own.
    shows_vote = scene.ephemeral and bool(scene.voters)
    vote = [button(t("button.to_vote"), scene.tap(Action.CANCEL))]
    return screen(
        t,
        lines(opening, t("cancel.wanted") if shows_vote else None),
        lines(
            *(notepad.summary(t, scene, target) for target in view.opponents),
            race.nearest_threat(t, scene) if view.is_my_turn else None,
            t("plan.is_made") if scene.plan and scene.plan.move.target not in view.out else None,
            hand_and_table(t, scene),
            _time_or_task(t, scene),
            scene.heading.title(t),
        ),
        keyboard=[
            vote if shows_vote and not view.is_out else [],
            *(move_buttons(t, scene) if view.is_my_turn else _waiting_buttons(t, scene)),
        ],
        live=scene.heading.id,
    )


def move_buttons(t: Language, scene: Scene, *, may_ask: bool = True) -> Keyboard:
    """❓, 🎯 and 📒, under shortcuts into the two wizards."""
    ask = [button(t("button.ask"), scene.tap(Action.ASK))] if may_ask else []
    return [
        *guess_shortcuts(t, scene),
        *(question_shortcuts(t, scene) if may_ask else []),
        [*ask, button(t("button.guess"), scene.tap(Action.GUESS)), notepad_button(t, scene)],
    ]


def own_answer(t: Language, scene: Scene) -> str:
    """The reader's last move and, for a question, what its answer ruled out and left."""
    move, report = scene.view.history[-1].move, last_move(t, scene, in_short=True)
    if not (isinstance(move, Ask) and scene.view.is_running):
        return lines(report)
    left = notepad.summary(t, scene, move.target) if scene.options.notepad else None
    return "\n\n".join(
        filter(None, [lines(report, notepad.ruled_out(t, scene, move.target)), left])
    )


def moved(
    t: Language, scene: Scene, waiting: Scene | None, *, explains_plans: bool = False
) -> Screen:
    """What the confirm card turns into after a move, with a button to another waiting game."""
    if own := scene.screens.after_move(t, scene):
        return own
    onward: list[Button] = []
    if waiting:
        label = t("button.next_game", game=waiting.heading.label(t))
        onward.append(button(label, waiting.tap(Action.OPEN)))
    view = scene.view
    if scene.ephemeral and view.is_running:  # No new turn card will be sent to a panel.
        onward.append(news.to_the_game(t, scene))
    is_late = view.is_running and view.rules.answers is Answers.LATE and not view.is_out
    return screen(
        t,
        own_answer(t, scene),
        lines(
            t("turn.others_hear_later") if is_late else None,
            t("line.turn", player=scene.name(t, view.turn))
            if view.is_running
            else outcome(t, scene),
            t("plan.explained") if explains_plans else None,
            scene.heading.title(t),
        ),
        keyboard=[onward, plan_button(t, scene)],
        retires=scene.heading.id,
        # If the game is over or the player is out, a new message follows anyway.
        must_be_seen=view.is_running and not view.is_out,
    )


def plan_button(t: Language, scene: Scene) -> list[Button]:
    return [button(t("button.plan"), scene.tap(Action.PLAN))] if scene.offers_plans else []


def move_popup(t: Language, scene: Scene) -> str:
    """The pop-up for a player who moved in the group, and may learn more than the group does."""
    move, result = scene.view.history[-1]
    if isinstance(move, Guess):
        return popup(t, t("turn.right") if result else t("turn.wrong"))
    return popup(t, t("turn.answer", answer=answer_word(t, result)))


def after_dismissal(t: Language, scene: Scene) -> Screen:
    """A new turn card, in place of a wizard that /cancel closed."""
    card = turn_card(t, scene, seen_before=True)
    return replace(with_first_line(t, t("notice.dismissed"), card), retires=scene.heading.id)


def question_shortcuts(t: Language, scene: Scene) -> Keyboard:
    """The three cards of the only opponent, or else each opponent."""
    targets = scene.view.opponents
    if len(targets) == 1:
        drafts = [QuestionDraft(targets[0], place) for place in ONE_CARD]
        labels = [t("button.card", card=t(f"button.subject.{place}")) for place in ONE_CARD]
    else:
        drafts = [QuestionDraft(target) for target in targets]
        labels = [t("button.ask_player", player=scene.name(t, target)) for target in targets]
    taps = (step_tap(scene, draft) for draft in drafts)
    return fitted_rows([*map(button, labels, taps)])


def guess_shortcuts(t: Language, scene: Scene) -> Keyboard:
    keyboard, is_duel = [], len(scene.view.opponents) == 1
    for target in scene.view.opponents:
        whose = "" if is_duel else f" {scene.name(t, target)}"
        keys = [
            button(
                t.directed(f"🔑 {t.cards(code)}{whose}"), step_tap(scene, GuessDraft(target, code))
            )
            for code in notepad.few_codes(scene, target, notepad.GUESS_SHORTCUTS)
        ]
        keyboard += fitted_rows(keys)
    return keyboard


def _what_happened(t: Language, scene: Scene) -> str | None:
    if not scene.ephemeral:
        return latest_moves(t, scene, in_short=True)
    # A panel has room for one move: the reader's own from a plan, or else the last.
    own = [each for each in scene.latest[1:] if each.move.player == scene.view.seat]
    return (
        move_report(t, scene, own[-1], in_short=True) if own else last_move(t, scene, in_short=True)
    )


def _waiting_buttons(t: Language, scene: Scene) -> Keyboard:
    pages = [notepad_button(t, scene), button(t("button.board"), scene.tap(Action.BOARD))]
    if not scene.view.is_out:
        pages.append(button(t("button.resign"), scene.tap(Action.RESIGN)))
    # Telegram does not guarantee that a panel's edits arrive.
    refresh = [button(t("button.refresh"), scene.tap(Action.TURN))] if scene.ephemeral else []
    extend = [button(t("button.extend"), scene.tap(Action.EXTEND))] if may_extend(scene) else []
    return [plan_button(t, scene), [*refresh, *extend, *scene.screens.player_row(t, scene)], pages]


def _time_or_task(t: Language, scene: Scene) -> str | None:
    if scene.view.is_my_turn and (task := scene.screens.instructions(t, scene, in_brief=False)):
        return task
    if not scene.has_deadline:
        return None
    is_last_chance = scene.view.is_my_turn and _missed_last_turn(scene.view)
    deadline = deadline_line(t, scene)
    return f"{deadline} {t('turn.last_chance')}" if is_last_chance else deadline


def _missed_last_turn(view: View) -> bool:
    own = (move for move, _ in reversed(view.history) if move.player == view.seat)
    return isinstance(next(own, None), Miss)
