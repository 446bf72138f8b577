"""What the question and guess wizards share.

Every button carries its game, turn and draft, and is an entry point as well as a step. So a
wizard goes on in a process that has never seen it, and only the last tap changes a game.
"""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from typing import Any, TypeVar

from telegram.ext import ConversationHandler

from tgbot.announcements import panels
from tgbot.announcements.destinations import private_chat, send
from tgbot.announcements.scenes import games_of, scene_of
from tgbot.conversations import edits, game_meant, typed_value
from tgbot.conversations.routing import Handler
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import scene_for
from tgbot.play.moves import submit_move
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Guess
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import turn
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.scene import Scene
from tgbot.screens.screen import Screen, led_by
from tgbot.store.documents import Match

END = ConversationHandler.END
MAX_OPEN_WIZARDS = 1000
Draft = TypeVar("Draft", bound=QuestionDraft | GuessDraft)


class _Wizard(ConversationHandler[Visit]):
    """The library would keep an abandoned wizard's state for ever. No button needs that state."""

    async def handle_update(self, *arguments: Any, **named: Any) -> object:
        states = self._conversations
        while len(states) >= MAX_OPEN_WIZARDS:
            del states[next(iter(states))]
        return await super().handle_update(*arguments, **named)


def wizard(
    name: str,
    entry_points: list[Handler],
    states: Mapping[Enum, list[Handler]],
    exits: list[Handler],
) -> Handler:
    steps = list(dict.fromkeys(handler for handlers in states.values() for handler in handlers))
    with warnings.catch_warnings():
        # The library warns that state is not kept per message. The buttons keep it.
        warnings.filterwarnings("ignore", "If 'per_message=False'")
        return _Wizard(
            name=name,
            entry_points=entry_points + steps,
            states=dict(states.items()),
            fallbacks=exits + entry_points + steps,
        )


def aimed(draft: Draft, scene: Scene) -> Draft:
    """The draft with its target checked, or filled in if there is only one opponent."""
    opponents = [seat for seat in scene.view.opponents if seat != scene.view.turn]
    if draft.target is None:
        return replace(draft, target=opponents[0]) if len(opponents) == 1 else draft
    if draft.target not in opponents:
        raise Refusal(Reason.BAD_TARGET)
    return draft


async def show(visit: Visit, scene: Scene, step: Screen) -> None:
    """If typed words led to another game than the one in sight, it says so first."""
    others = {await game_meant.last_shown(visit)} - {"", scene.heading.id} if visit.typed else ()
    if await visit.work.store.get_readable(Match, others):  # A list or a tournament is no game.
        step = led_by(visit.t, visit.t("typed.other_game", game=scene.heading.label(visit.t)), step)
    await edits.note_choice(visit, scene.heading.id)
    if visit.ephemeral:
        step = replace(step, live=panels.half_made_move(scene.heading.id))
    if visit.is_edit:
        step = replace(step, retires=scene.heading.id, must_be_seen=True)
    visit.show(step)


async def commit_move(visit: Visit, match: Match, move: Ask | Guess) -> int:
    meant_for = visit.tap.turn if visit.tap else match.game.turn_number
    others = await games_of(visit.work, visit.user) if len(visit.user.games) > 1 else []
    waiting = next((s for s in others if s.view.is_my_turn and s.heading.id != match.id), None)

    def tell_mover() -> None:
        if visit.private:
            visit.replace(turn.moved(visit.t, scene_for(visit, match), waiting))
        else:
            _tell_mover_in_group(visit, match, move, waiting)

    typed_value.expect_none(visit)
    await submit_move(visit.work, match.id, visit.user.id, move, meant_for, tell_mover)
    if not visit.ephemeral:
        await panels.move_made_elsewhere(visit.work, match, move.player)
    return END


def _tell_mover_in_group(
    visit: Visit, match: Match, move: Ask | Guess, waiting: Scene | None
) -> None:
    """Their private turn card turns into the result too, as if they had moved there."""
    own = scene_of(visit.work, match, move.player)
    private = private_chat(visit.user.id, visit.user.language)
    if visit.user.reachable:
        send(visit.work, private.in_place_of_retired(), turn.moved(private.t, own, waiting))
    if visit.ephemeral:
        visit.replace(turn.moved(visit.t, scene_for(visit, match), None))
    # The card goes at once, and a computer's move soon replaces an ephemeral message.
    visit.answer.text = turn.move_popup(visit.own_t, own)
    is_withheld = isinstance(move, Ask) and own.view.rules.answers is not Answers.PUBLIC
    visit.answer.show_alert = is_withheld and not visit.ephemeral
