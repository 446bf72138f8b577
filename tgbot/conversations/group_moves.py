"""Moves typed in front of a group: as a reply to the bot, or after /ask or /guess."""

from dataclasses import replace

from tgbot.announcements.group_play import show_typed_move
from tgbot.announcements.scenes import scene_of
from tgbot.conversations.typed.meanings import Trouble
from tgbot.conversations.typed.remarks import mentions_cards
from tgbot.conversations.understanding import (
    Understood,
    draft_in,
    explanation,
    is_on_turn,
    understand,
)
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import match_to_move_in
from tgbot.conversations.wizards import aimed
from tgbot.play.access import is_here, matches_meant, person, running_here
from tgbot.rules.game import Status
from tgbot.rules.question import Subject
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import group_move, typed
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.game_list import which_game_for
from tgbot.screens.pages import MAX_TYPED_LENGTH
from tgbot.screens.screen import Screen
from tgbot.screens.taps import Tap, read_tap
from tgbot.screens.wizard import Draft
from tgbot.store.documents import Match

_MAY_BE_TALK = (
    None,
    Trouble.UNKNOWN,
    Trouble.NOT_YES_OR_NO,
    Trouble.OWN_CARDS,
    Trouble.BAD_GUESS,
    Trouble.EVERY_CARD,
)
"""Any other trouble is that of a yes-or-no question about someone's cards."""


async def reply(visit: Visit) -> None:
    """People chat under the board, so only what is surely a player's move gets an answer."""
    if visit.anonymous or len(visit.typed) > MAX_TYPED_LENGTH:
        return
    matches = await _replied_to(visit) or await running_here(visit.work, visit)
    own = [match for match in matches if match.seat_of(visit.user.id) in match.game.remaining]
    if on_turn := [match for match in own if is_on_turn(visit, match)]:
        found = await understand(visit, on_turn, _step_replied_to(visit))
        if any(_is_meant_as_a_move(each, visit.typed) for each in found):
            _answer(visit, found, QuestionDraft())
    elif any(each.reading.is_sure for each in await understand(visit, own)):
        raise Refusal(Reason.NOT_YOUR_TURN)


async def ask_command(visit: Visit) -> None:
    found = await understand(visit, await _games_meant(visit), _step_replied_to(visit))
    _answer(visit, found, QuestionDraft())


async def guess_command(visit: Visit) -> None:
    _answer(visit, await understand(visit, await _games_meant(visit), as_guess=True), GuessDraft())


async def aim(visit: Visit, tap: Tap) -> None:
    """The choice of a game, a reading or an opponent."""
    match = None if visit.confidential or not tap.game else await match_to_move_in(visit, tap)
    if match is None:
        raise Refusal(Reason.MALFORMED)
    card = _card_for(visit, match, draft_in(tap), visit.t("group_move.how"))
    visit.remove_tapped()
    show_typed_move(visit.work, match, visit.destination, card)


def _answer(visit: Visit, found: list[Understood], blank: Draft) -> None:
    """`blank` stands for a text of which nothing was understood."""
    t, (match, reading, _) = visit.t, found[0]
    options = [(scene_of(visit.work, e.match), d) for e in found for d in e.drafts or [blank]]
    if len(found) > 1:
        taps = [(scene, group_move.aim_tap(scene, draft)) for scene, draft in options]
        is_choice = any(each.needs_choice for each in found)
        visit.send(
            typed.did_you_mean(t, options, group_move.aim_tap)
            if is_choice
            else which_game_for(t, taps, visit.owner)
        )
        return
    if found[0].needs_choice:
        card = typed.did_you_mean(t, options, group_move.aim_tap)
    else:
        why = explanation(visit, reading, match) if reading.trouble else t("typed.partial")
        card = _card_for(visit, match, options[0][1], why if visit.typed else t("group_move.how"))
    show_typed_move(visit.work, match, visit.destination, card)


def _card_for(visit: Visit, match: Match, draft: Draft, why: str) -> Screen:
    """`why` explains a draft that is not whole."""
    t, scene = visit.t, scene_of(visit.work, match)
    draft = aimed(draft, scene)
    if not draft.is_whole:
        return group_move.unfinished(t, scene, draft, why)
    if isinstance(draft, QuestionDraft) and not draft.question(scene.view):
        return group_move.unfinished(t, scene, draft, t("group_move.no_such_value"))
    return group_move.card(t, scene, draft)


def _is_meant_as_a_move(understood: Understood, text: str) -> bool:
    _, reading, begun = understood
    has_mark, part = bool({"?", "؟"} & set(text)), reading.part
    if part and begun:
        return part != begun or reading.target is not None
    if isinstance(part, QuestionDraft):
        missing = (part.subject, part.relation, part.value).count(None)
        is_vague = part.subject in (None, Subject.ANY) and part.value is None
        return missing == 0 or (
            has_mark and not is_vague and (missing == 1 or mentions_cards(text))
        )
    return reading.is_sure or (
        has_mark and bool(reading.moves or reading.trouble not in _MAY_BE_TALK)
    )


async def _games_meant(visit: Visit) -> list[Match]:
    person(visit)
    waiting = await matches_meant(
        visit.work, visit, lambda match: is_on_turn(visit, match), Reason.NOT_YOUR_TURN
    )
    replied_to = await _replied_to(visit)
    if meant := [match for match in waiting if not replied_to or match in replied_to]:
        return meant
    raise Refusal(Reason.NOT_YOUR_TURN)


def _taps_replied_to(visit: Visit) -> list[Tap]:
    replied_to = visit.message and visit.message.reply_to_message
    markup = replied_to and replied_to.reply_markup
    buttons = (button for row in markup.inline_keyboard for button in row) if markup else ()
    return [*filter(None, (read_tap(str(button.callback_data)) for button in buttons))]


async def _replied_to(visit: Visit) -> list[Match]:
    """The running games that the buttons of the message replied to are about."""
    ids = {tap.game for tap in _taps_replied_to(visit)}
    matches = await visit.work.store.get_readable(Match, ids)
    return [m for m in matches if is_here(visit, m.venue) and m.game.status is Status.RUNNING]


def _step_replied_to(visit: Visit) -> Tap | None:
    """The card of a move carries it: on one button, or on one for each opponent."""
    actions = (*QuestionDraft.actions, *GuessDraft.actions)
    steps = [tap for tap in _taps_replied_to(visit) if tap.action in actions]
    if len(steps) > 1:
        steps = list({tap.carrying(replace(draft_in(tap), target=None)) for tap in steps})
    return steps[0] if len(steps) == 1 else None
