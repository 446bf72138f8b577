"""A number typed at the value step. A message carries no draft, so one is kept for it."""

from dataclasses import replace

from tgbot.conversations.visit import Visit
from tgbot.play.access import running_here
from tgbot.rules.question import Relation
from tgbot.screens.drafts import QuestionDraft
from tgbot.screens.scene import Scene
from tgbot.screens.taps import Action, Tap, read_tap


async def expect(visit: Visit, scene: Scene, draft: QuestionDraft) -> None:
    """If the draft lacks at most its number, let a typed one supply or change it."""
    takes_one = (
        draft.target is not None and draft.subject and draft.relation not in (None, Relation.PARITY)
    )
    waiting = scene.tap(Action.ASK).carrying(replace(draft, value=None, plain=False))
    await visit.work.store.keep_draft(visit.user.id, waiting.data() if takes_one else "")


async def expect_none(visit: Visit) -> None:
    await visit.work.store.keep_draft(visit.user.id, "")


async def filled_in(visit: Visit, value: int) -> Tap | None:
    """The tap that the number stands for, if a draft is waiting and its turn has not passed."""
    tap = read_tap(await visit.work.store.draft_of(visit.user.id))
    turns = {match.id: match.game.turn_number for match in await running_here(visit.work, visit)}
    if tap is None or turns.get(tap.game) != tap.turn:
        return None
    return tap.carrying(replace(QuestionDraft.decode(tap.detail), value=value, plain=True))
