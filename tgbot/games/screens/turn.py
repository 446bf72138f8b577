"""A player's private cards: the hand, the turn, and what came of their move."""

from dataclasses import replace

from tgbot.games.screens import news, notepad, race
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import (
    answer_word,
    deadline_line,
    hand_and_table,
    last_move,
    late_answers,
    outcome,
    whose_turn,
)
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Guess, Miss
from tgbot.rules.view import View
from tgbot.ui.language import Language
from tgbot.ui.pictures.picture import Picture, PictureKind, Row
from tgbot.ui.screen import Button, Screen, button, lines, popup, screen, with_first_line
from tgbot.ui.taps import Action


def hand(t: Language, scene: Scene) -> Screen:
    if own := scene.screens.hand(t, scene):
        return own
    opponents = (scene.name(t, s) for s in range(len(scene.players)) if s != scene.view.seat)
    return screen(
        t,
        lines(scene.heading.title(t), t("hand.against", players=t.listing(opponents))),
        hand_and_table(t, scene),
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
    """The state of a running game for one player, with buttons to move if it is their turn."""
    view = scene.view
    if own := scene.screens.turn_card(t, scene, seen_before=seen_before):
        return own
    is_in = not view.is_out
    moves = []
    if view.is_my_turn:
        call = t("turn.reminder") if reminder else t("turn.yours")
        # The game is named again, because on a phone a long card's top is out of sight.
        choose = lines(
            deadline_line(t, scene),
            t("turn.last_chance") if _missed_last_turn(view) else None,
            t("turn.choose", game=scene.heading.label(t)),
        )
        footer = scene.screens.instructions(t, scene, in_brief=False) or choose
        moves.append(button(t("button.ask"), scene.tap(Action.ASK)))
        moves.append(button(t("button.guess"), scene.tap(Action.GUESS)))
    else:
        call, footer = ("" if is_in else t("turn.watching")), whose_turn(t, scene)
        if scene.ephemeral:  # Telegram does not guarantee that a panel's edits arrive.
            moves.append(button(t("button.refresh"), scene.tap(Action.TURN)))
    extras = [button(t("button.board"), scene.tap(Action.BOARD))]
    if is_in:
        extras.append(button(t("button.resign"), scene.tap(Action.RESIGN)))
    # In private, a vote has a message of its own.
    voters = t.listing(scene.name(t, seat) for seat in scene.voters) if scene.ephemeral else ""
    vote = [button(t("button.to_vote"), scene.tap(Action.CANCEL))] if voters and is_in else []
    return screen(
        t,
        voters and t("cancel.wanted", players=voters),
        lines(scene.heading.title(t), call),
        last_move(t, scene),
        late_answers(t, scene),
        hand_and_table(t, scene),
        *(notepad.page(t, scene, target) for target in view.opponents),
        race.threats(t, scene),
        footer,
        keyboard=[vote, moves, extras],
        live=scene.heading.id,
    )


def moved(t: Language, scene: Scene, waiting: Scene | None) -> Screen:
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
    if view.is_running:
        footer = t("line.turn", player=scene.name(t, view.turn))
    else:
        footer = outcome(t, scene)
    is_late = view.is_running and view.rules.answers is Answers.LATE and not view.is_out
    report = lines(last_move(t, scene), t("turn.others_hear_later") if is_late else None)
    return screen(
        t,
        scene.heading.title(t),
        report,
        footer,
        keyboard=[onward],
        retires=scene.heading.id,
        # If the game is over or the player is out, a new message follows anyway.
        must_be_seen=view.is_running and not view.is_out,
    )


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


def _missed_last_turn(view: View) -> bool:
    own = (move for move, _ in reversed(view.history) if move.player == view.seat)
    return isinstance(next(own, None), Miss)
