"""The wizard step that a player has open. A typed message carries no draft, so one is kept for it.

The same draft tells /cancel that a wizard is open.
"""

from tgbot.conversations.understanding import step_replied_to
from tgbot.conversations.visit import Visit
from tgbot.play.access import running_here
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.scene import Scene
from tgbot.screens.taps import Action, Tap, read_tap
from tgbot.screens.wizard import Draft, step_tap
from tgbot.store.documents import Match
from tgbot.store.notes import Note


def expect(visit: Visit, scene: Scene, draft: Draft) -> None:
    """Let typed words supply or change the rest."""
    if isinstance(draft, QuestionDraft) and draft.is_whole and not draft.question(scene.view):
        draft = draft.without_value()
    visit.keep_note(Note.DRAFT, step_tap(scene, draft).data())


def note_wizard(visit: Visit, scene: Scene) -> None:
    """For a step that typing does not finish."""
    visit.keep_note(Note.DRAFT, scene.tap(Action.ASK).data())


async def step_meant(visit: Visit) -> Tap | None:
    """The step that typed words go on from: a confirm card that they reply to, or the open one."""
    if (replied_to := step_replied_to(visit)) and replied_to.confirms:
        action = Action.GUESS if replied_to.action in GuessDraft.actions else Action.ASK
        return replied_to._replace(action=action)
    tap = read_tap(await visit.note(Note.DRAFT))
    return tap if tap and tap.detail and await open_wizard(visit) else None


def go_back_to(visit: Visit, step: Tap) -> None:
    visit.keep_note(Note.DRAFT, step.data())


async def open_wizard(visit: Visit) -> Match | None:
    """The game whose wizard the player has open, as long as it is still that turn."""
    tap = read_tap(await visit.note(Note.DRAFT))
    for match in await running_here(visit.work, visit):
        if tap and (match.id, match.game.turn_number) == (tap.game, tap.turn):
            return match
    return None


async def stop_expecting(visit: Visit, closing: str) -> None:
    """Typing finishes nothing now. Only the wizard of the game named is closed as well."""
    tap = read_tap(await visit.note(Note.DRAFT))
    still_open = tap._replace(detail="").data() if tap and tap.game != closing else ""
    visit.keep_note(Note.DRAFT, still_open)


def expect_none(visit: Visit) -> None:
    visit.keep_note(Note.DRAFT, "")
