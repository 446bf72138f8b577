"""Parsing a typed message for each game that it could be a move in."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tgbot.chat.context import UpdateContext
from tgbot.games.announcements.scenes import scene_of
from tgbot.games.documents.match import Match
from tgbot.games.events import MoveTyped
from tgbot.games.handlers import game_meant
from tgbot.games.handlers.which_game import is_on_turn
from tgbot.games.screens import typed
from tgbot.games.service.access import running_here
from tgbot.parser.candidates import ParseContext
from tgbot.parser.decision import Reading
from tgbot.parser.people import Person
from tgbot.parser.reader import read
from tgbot.rules.drafts import Draft, GuessDraft, QuestionDraft
from tgbot.rules.plans import Slot
from tgbot.rules.question import references
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.language import plain
from tgbot.ui.taps import Tap

MAX_TYPED_LENGTH = 300


class Understood(NamedTuple):
    match: Match
    reading: Reading
    begun: Draft | None

    @property
    def drafts(self) -> list[Draft]:
        """The moves read, or else the partial move, each with its target if that is known."""
        reading, begun = self.reading, self.begun
        target = reading.target
        if target is None and begun and begun.target in self.match.game.remaining:
            target = begun.target
        return [replace(each, target=target) for each in (*reading.moves, reading.part) if each]

    @property
    def needs_choice(self) -> bool:
        return bool(self.reading.moves) and not self.reading.is_sure


def draft_in(tap: Tap) -> Draft:
    is_guess = tap.action.payload is GuessDraft
    return (GuessDraft if is_guess else QuestionDraft).decode(tap.detail)


async def understand(
    context: UpdateContext,
    matches: Sequence[Match],
    open_step: Tap | None = None,
    *,
    as_guess: bool = False,
) -> list[Understood]:
    """Parse the text for each game that it names, by mascot or by opponent; or else for all."""
    if len(context.typed) > MAX_TYPED_LENGTH:
        raise Refusal(Reason.TOO_LONG, limit=MAX_TYPED_LENGTH)
    found = []
    text = re.sub(rf"@{context.work.bot_username}\b", " ", context.typed, flags=re.IGNORECASE)
    named, text = game_meant.named_in(text, matches)
    for match in named or matches:
        begun = draft_in(open_step) if open_step and _continues(open_step, match) else None
        setting = await _parse_context_of(context, match, GuessDraft() if as_guess else begun)
        found.append(Understood(match, read(text, setting), begun))
    return [each for each in found if each.reading.target is not None] or found


def readable(found: list[Understood]) -> list[Understood]:
    """The readings that are a move or part of one. If none is, the first, to explain why."""
    return [each for each in found if not each.reading.trouble] or found[:1]


async def note_typed(context: UpdateContext, found: list[Understood]) -> None:
    if context.typed:
        await context.work.emit(MoveTyped(any(not each.reading.trouble for each in found)))


def step_replied_to(context: UpdateContext) -> Tap | None:
    """The draft on the replied-to card: from its ✅, its move button or its opponent choice."""
    steps = [tap for tap in game_meant.taps_replied_to(context) if tap.action.is_move]
    steps = [tap for tap in steps if tap.confirms] or steps
    if len(steps) > 1:
        steps = list({tap.carrying(replace(draft_in(tap), target=None)) for tap in steps})
    return steps[0] if len(steps) == 1 else None


def explanation(context: UpdateContext, reading: Reading, match: Match | None) -> str:
    assert reading.trouble is not None
    return typed.why_not(context.t, reading.trouble, match.deal.table if match else None)


async def games_on_turn(context: UpdateContext) -> list[Match]:
    return [
        match for match in await running_here(context.work, context) if is_on_turn(context, match)
    ]


def _continues(step: Tap, match: Match) -> bool:
    """Whether the step is of this game, and no edit of a typed move has replaced its draft."""
    return step.game == match.id and (step.edits == match.edits or step.slot is not Slot.NOW)


async def _parse_context_of(
    context: UpdateContext, match: Match, begun: Draft | None
) -> ParseContext:
    scene, own = scene_of(context.work, match), match.seat_of(context.user.id)
    usernames = {user.id: user.username for user in await context.work.people_in(match.players)}
    people = [
        Person(
            seat, player.name or plain(scene.name(context.t, seat)), usernames.get(player.id, "")
        )
        for seat, player in enumerate(match.players)
    ]
    return ParseContext(
        table=match.deal.table,
        values=frozenset(references(match.deal.table, match.deal.rules.questions)),
        people=people,
        opponents=[seat for seat in match.game.remaining if seat != own],
        out=match.game.out,
        right_to_left=context.t.right_to_left,
        begun=begun,
    )
