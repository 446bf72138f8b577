"""A number typed at the value step. A message carries no draft, so one is kept for it."""

import re
from dataclasses import replace

from tgbot.conversations.typed.questions import Inexpressible, read_question, read_value
from tgbot.conversations.typed.spelling import normalise
from tgbot.conversations.visit import Visit
from tgbot.play.access import running_here
from tgbot.rules.question import Relation
from tgbot.screens.drafts import QuestionDraft
from tgbot.screens.scene import Scene
from tgbot.screens.taps import Action, Tap, read_tap

_NO = re.compile(r"نه+\W*")
"""It is also the word for nine, but at a confirm card it means no."""


async def expect(visit: Visit, scene: Scene, draft: QuestionDraft) -> None:
    """If the draft lacks at most its number, let a typed one supply or change it."""
    takes_one = (
        draft.target is not None and draft.subject and draft.relation not in (None, Relation.PARITY)
    )
    if not draft.question(scene.view):
        draft = replace(draft, value=None, plain=False)
    waiting = scene.tap(Action.ASK).carrying(draft)
    await visit.work.store.keep_draft(visit.user.id, waiting.data() if takes_one else "")


async def expect_none(visit: Visit) -> None:
    await visit.work.store.keep_draft(visit.user.id, "")


async def filled_in(visit: Visit, text: str) -> Tap | None:
    """The tap that the text stands for, if it ends a waiting draft whose turn has not passed."""
    tap = read_tap(await visit.work.store.draft_of(visit.user.id))
    if tap is None or (ended := _ended_by(text, QuestionDraft.decode(tap.detail))) is None:
        return None
    turns = {match.id: match.game.turn_number for match in await running_here(visit.work, visit)}
    return tap.carrying(ended) if turns.get(tap.game) == tap.turn else None


def _ended_by(text: str, draft: QuestionDraft) -> QuestionDraft | None:
    """By a number, or by a comparison that names no cards: "more than 19"."""
    if draft.value is not None and _NO.fullmatch(normalise(text)):
        return None
    if (value := read_value(text)) is not None:
        return replace(draft, value=value, plain=True)
    try:
        typed = read_question(text)
    except Inexpressible:
        return None
    if typed and typed.subject is None and typed.value is not None:
        return replace(typed, target=draft.target, subject=draft.subject)
    return None
