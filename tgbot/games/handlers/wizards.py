"""What the question and guess wizards share.

Every button carries its game, turn and draft, and is an entry point as well as a step. So any
process can continue a wizard, and only the last tap changes the game.
"""

from dataclasses import replace
from typing import TypeVar

from tgbot.chat.context import UpdateContext
from tgbot.chat.destinations import private_chat, send
from tgbot.chat.wizard import END
from tgbot.games.announcements import panels
from tgbot.games.announcements.scenes import games_of, scene_of
from tgbot.games.documents.match import Match
from tgbot.games.handlers import game_meant, open_draft
from tgbot.games.handlers.typed import edits
from tgbot.games.handlers.which_game import scene_for
from tgbot.games.screens import turn
from tgbot.games.screens.scene import Scene
from tgbot.games.service.moves import submit_move
from tgbot.rules.drafts import Draft
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.screen import Screen, with_first_line

D = TypeVar("D", bound=Draft)


def aimed(draft: D, scene: Scene) -> D:
    """The draft with its target checked, or filled in if there is only one opponent."""
    opponents = [seat for seat in scene.view.opponents if seat != scene.view.turn]
    if draft.target is None:
        return replace(draft, target=opponents[0]) if len(opponents) == 1 else draft
    if draft.target not in opponents:
        raise Refusal(Reason.BAD_TARGET)
    return draft


async def show(context: UpdateContext, scene: Scene, step: Screen) -> None:
    """Show a wizard step, with a warning if typed words led to a game other than the last shown."""
    others = (
        {await game_meant.last_shown(context)} - {"", scene.heading.id} if context.typed else ()
    )
    # The last thing shown may not be a game: a list, for example.
    if await context.work.store.get_readable(Match, others):
        step = with_first_line(
            context.t, context.t("typed.other_game", game=scene.heading.label(context.t)), step
        )
    await edits.note_choice(context, scene.heading.id)
    if context.ephemeral:
        step = replace(step, live=panels.half_made_move(scene.heading.id))
    if context.is_edit:
        step = replace(step, retires=scene.heading.id, must_be_seen=True)
    context.show(step)


async def commit_move(context: UpdateContext, match: Match, move: Ask | Guess) -> int:
    meant_for = context.tap.turn if context.tap else match.game.turn_number
    others = await games_of(context.work, context.user) if len(context.user.games) > 1 else []
    waiting = next((s for s in others if s.view.is_my_turn and s.heading.id != match.id), None)

    def tell_mover() -> None:
        if context.private:
            context.replace(turn.moved(context.t, scene_for(context, match), waiting))
        else:
            _tell_mover_in_group(context, match, move, waiting)

    open_draft.expect_none(context)
    await submit_move(context.work, match.id, context.user.id, move, meant_for, tell_mover)
    if not context.ephemeral:
        await panels.move_made_elsewhere(context.work, match, move.player)
    return END


def _tell_mover_in_group(
    context: UpdateContext, match: Match, move: Ask | Guess, waiting: Scene | None
) -> None:
    """Show the result of a move made in a group, and on the mover's private turn card as well."""
    private = private_chat(context.user)
    own = scene_of(context.work, match, private)
    if context.user.reachable:
        send(context.work, private.in_place_of_retired(), turn.moved(private.t, own, waiting))
    if context.ephemeral:
        context.replace(turn.moved(context.t, scene_for(context, match), None))
    # A pop-up too: the card is deleted at once, and a computer's move soon replaces a panel.
    context.answer.text = turn.move_popup(context.own_t, own)
    is_withheld = isinstance(move, Ask) and own.view.rules.answers is not Answers.PUBLIC
    context.answer.show_alert = is_withheld and not context.ephemeral
