"""A typed message, read for each game that it could be a move in."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tgbot.announcements.scenes import scene_of
from tgbot.conversations import game_meant
from tgbot.conversations.typed.candidates import Setting
from tgbot.conversations.typed.decision import Reading
from tgbot.conversations.typed.people import Person
from tgbot.conversations.typed.reader import read
from tgbot.conversations.visit import Visit
from tgbot.play.access import running_here
from tgbot.rules.question import references
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import typed
from tgbot.screens.drafts import MOVE_ACTIONS, GuessDraft, QuestionDraft
from tgbot.screens.language import plain
from tgbot.screens.pages import MAX_TYPED_LENGTH
from tgbot.screens.taps import Tap
from tgbot.screens.wizard import Draft
from tgbot.store.documents import Match


class Understood(NamedTuple):
    match: Match
    reading: Reading
    begun: Draft | None

    @property
    def drafts(self) -> list[Draft]:
        """Its moves, or else its part of one, each with its target if that is known."""
        reading, begun = self.reading, self.begun
        target = reading.target
        if target is None and begun and begun.target in self.match.game.remaining:
            target = begun.target
        return [replace(each, target=target) for each in (*reading.moves, reading.part) if each]

    @property
    def needs_choice(self) -> bool:
        return bool(self.reading.moves) and not self.reading.is_sure


def draft_in(tap: Tap) -> Draft:
    is_guess = tap.action in GuessDraft.actions
    return (GuessDraft if is_guess else QuestionDraft).decode(tap.detail)


async def understand(
    visit: Visit, matches: Sequence[Match], open_step: Tap | None = None, *, as_guess: bool = False
) -> list[Understood]:
    """In each of the games that it names, by the game's name or an opponent's; or else in all."""
    if len(visit.typed) > MAX_TYPED_LENGTH:
        raise Refusal(Reason.TOO_LONG)
    found = []
    text = re.sub(rf"@{visit.work.bot_username}\b", " ", visit.typed, flags=re.IGNORECASE)
    named, text = game_meant.named_in(text, matches)
    for match in named or matches:
        is_open = open_step and (open_step.game, open_step.edits) == (match.id, match.edits)
        begun = draft_in(open_step) if open_step and is_open else None
        setting = await _setting_of(visit, match, GuessDraft() if as_guess else begun)
        found.append(Understood(match, read(text, setting), begun))
    return [each for each in found if each.reading.target is not None] or found


def readable(found: list[Understood]) -> list[Understood]:
    """Those in which it is a move or part of one. If there are none, the first, to say why."""
    return [each for each in found if not each.reading.trouble] or found[:1]


def step_replied_to(visit: Visit) -> Tap | None:
    """The card of a move carries it: on ✅, on one button, or on one for each opponent."""
    steps = [tap for tap in game_meant.taps_replied_to(visit) if tap.action in MOVE_ACTIONS]
    steps = [tap for tap in steps if tap.confirms] or steps
    if len(steps) > 1:
        steps = list({tap.carrying(replace(draft_in(tap), target=None)) for tap in steps})
    return steps[0] if len(steps) == 1 else None


def explanation(visit: Visit, reading: Reading, match: Match | None) -> str:
    assert reading.trouble is not None
    return typed.why_not(visit.t, reading.trouble, match.deal.table if match else None)


def is_on_turn(visit: Visit, match: Match) -> bool:
    return match.seat_of(visit.user.id) == match.game.turn


async def games_on_turn(visit: Visit) -> list[Match]:
    return [match for match in await running_here(visit.work, visit) if is_on_turn(visit, match)]


async def _setting_of(visit: Visit, match: Match, begun: Draft | None) -> Setting:
    scene, own = scene_of(visit.work, match), match.seat_of(visit.user.id)
    usernames = {user.id: user.username for user in await visit.work.people_in(match.players)}
    people = [
        Person(seat, player.name or plain(scene.name(visit.t, seat)), usernames.get(player.id, ""))
        for seat, player in enumerate(match.players)
    ]
    return Setting(
        table=match.deal.table,
        values=frozenset(references(match.deal.table, match.deal.rules.questions)),
        people=people,
        opponents=[seat for seat in match.game.remaining if seat != own],
        out=match.game.out,
        right_to_left=visit.t.right_to_left,
        begun=begun,
    )
