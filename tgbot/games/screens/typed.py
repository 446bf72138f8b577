"""Replies to a typed move that is ambiguous, reworded or not understood."""

from collections.abc import Callable, Sequence

from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import question_sentence
from tgbot.rules.cards import Table, to_code
from tgbot.rules.drafts import Draft, GuessDraft, StandsFor
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, button, lines, never_mind, screen
from tgbot.ui.taps import Tap

MOST_OPTIONS = 6


def did_you_mean(
    t: Language, options: Sequence[tuple[Scene, Draft]], tap_for: Callable[[Scene, Draft], Tap]
) -> Screen:
    """Offer the possible meanings. Phones cut labels short, so the text lists each in full."""
    options, first = options[:MOST_OPTIONS], options[0][0]
    names_games = any(scene.heading != first.heading for scene, _ in options)
    shown, keyboard = [], []
    for place, (scene, draft) in enumerate(options, 1):
        number = f"{t.digits(place)}. " if len(options) > 1 else ""
        game = f"{scene.heading.label(t)}: " if names_games else ""
        icon, words = "🎯" if isinstance(draft, GuessDraft) else "❓", in_words(t, scene, draft)
        shown.append(lines(f"{number}{game}<b>{words}</b>", rewording(t, draft)))
        keyboard.append([button(f"{icon} {number}{words}", tap_for(scene, draft))])
    title = t("typed.which") if len(options) > 1 else t("typed.this")
    asker = first.players[first.mover].id
    return screen(
        t,
        title,
        *shown,
        keyboard=[*keyboard, [never_mind(t, asker, first.heading.id)]],
        live="" if names_games or first.view.seat is None else first.heading.id,
    )


def in_words(t: Language, scene: Scene, draft: Draft) -> str:
    if isinstance(draft, GuessDraft):
        return t.cards(to_code(draft.cards)) if draft.is_whole else t("typed.rest")
    question = draft.question(scene.view)
    return question_sentence(t, question, scene.view.table) if question else t("typed.rest")


def rewording(t: Language, draft: Draft) -> str | None:
    if isinstance(draft, GuessDraft) or draft.stands_for is None:
        return None
    return t("typed.same") if draft.stands_for is StandsFor.SAME else t("typed.opposite")


def why_not(t: Language, trouble: str, table: Table | None) -> str:
    """Explain why a text was not understood, with an example that is legal on this table."""
    if table is None:
        return t("typed.unknown")
    example = t("question.middle.greater", reference=table[len(table) // 2 - 1])
    return lines(t(f"trouble.{trouble}"), t("typed.example", question=example))
