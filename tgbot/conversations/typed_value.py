"""The wizard step that a player has open. A typed message carries no draft, so one is kept for it.

The same draft tells /cancel that a wizard is open.
"""

from tgbot.conversations.visit import Visit
from tgbot.play.access import running_here
from tgbot.screens.drafts import QuestionDraft
from tgbot.screens.scene import Scene
from tgbot.screens.taps import Action, Tap, read_tap
from tgbot.screens.wizard import Draft, step_tap
from tgbot.store.documents import Match


async def expect(visit: Visit, scene: Scene, draft: Draft) -> None:
    """Let typed words supply or change the rest."""
    if isinstance(draft, QuestionDraft) and draft.is_whole and not draft.question(scene.view):
        draft = draft.without_value()
    await visit.work.store.keep_draft(visit.user.id, step_tap(scene, draft).data())


async def note_wizard(visit: Visit, scene: Scene) -> None:
    """For a step that typing does not finish."""
    await visit.work.store.keep_draft(visit.user.id, scene.tap(Action.ASK).data())


async def open_step(visit: Visit) -> Tap | None:
    """The tap that would show it again, as long as it is still that turn."""
    tap = read_tap(await visit.work.store.draft_of(visit.user.id))
    return tap if tap and tap.detail and await open_wizard(visit) else None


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
