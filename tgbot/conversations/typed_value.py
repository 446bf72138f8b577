"""The end of a question, typed in the wizard. A message carries no draft, so one is kept for it.

The same draft tells /cancel that a wizard is open.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from tgbot.conversations.typed.questions import Inexpressible, read_question, read_value
from tgbot.conversations.typed.spelling import normalise
from tgbot.conversations.visit import Visit
from tgbot.play.access import running_here
from tgbot.rules.question import Relation
from tgbot.screens.drafts import QuestionDraft
from tgbot.screens.scene import Scene
from tgbot.screens.taps import Action, Tap, read_tap
from tgbot.store.documents import Match

_NO = re.compile(r"نه+\W*")
"""It is also the word for nine, but at a confirm card it means no."""


async def expect(visit: Visit, scene: Scene, draft: QuestionDraft) -> None:
    """Once the draft says whose cards it is about, let typed words supply or change the rest."""
    if not draft.question(scene.view):
        draft = replace(draft, value=None, plain=False)
    is_begun = draft.target is not None and draft.subject
    waiting = scene.tap(Action.ASK).carrying(draft) if is_begun else scene.tap(Action.ASK)
    await visit.work.store.keep_draft(visit.user.id, waiting.data())


async def note_wizard(visit: Visit, scene: Scene) -> None:
    """For a step that typing does not finish."""
    await expect(visit, scene, QuestionDraft())


async def open_wizard(visit: Visit) -> Match | None:
    """The game whose wizard the player has open, as long as it is still that turn."""
    tap = read_tap(await visit.work.store.draft_of(visit.user.id))
    for match in await running_here(visit.work, visit):
        if tap and (match.id, match.game.turn_number) == (tap.game, tap.turn):
            return match
    return None


async def stop_expecting(visit: Visit, closing: str) -> None:
    """Typing finishes nothing now. Only the wizard of the game named is closed as well."""
    tap = read_tap(await visit.work.store.draft_of(visit.user.id))
    still_open = tap._replace(detail="").data() if tap and tap.game != closing else ""
    await visit.work.store.keep_draft(visit.user.id, still_open)


async def expect_none(visit: Visit) -> None:
    await visit.work.store.keep_draft(visit.user.id, "")


async def filled_in(visit: Visit, text: str, named: Sequence[tuple[str, int]]) -> Tap | None:
    """The tap that the text stands for, if it ends a waiting draft whose turn has not passed.

    `named` holds the game and seat of each opponent whom the text may address.
    """
    tap = read_tap(await visit.work.store.draft_of(visit.user.id))
    if not (tap and tap.detail and (ended := ended_by(text, QuestionDraft.decode(tap.detail)))):
        return None
    seats = [seat for game, seat in named if game == tap.game] if named else [ended.target]
    if len(seats) != 1 or not await open_wizard(visit):
        return None
    return tap.carrying(replace(ended, target=seats[0]))


def ended_by(text: str, draft: QuestionDraft) -> QuestionDraft | None:
    """By a number, or by a comparison that names no cards: "more than 19"."""
    if draft.value is not None and _NO.fullmatch(normalise(text)):
        return None
    if (value := read_value(text)) is not None:
        relation = None if draft.relation is Relation.PARITY else draft.relation
        return replace(draft, relation=relation, value=value, plain=True)
    try:
        typed = read_question(text)
    except Inexpressible:
        return None
    if typed is None or typed.subject:
        return None
    return replace(typed, target=draft.target, subject=draft.subject)
