"""Moves typed publicly in a group: as a reply to the bot, or after /ask or /guess."""

from dataclasses import replace

from tgbot.chat.access import person
from tgbot.chat.context import UpdateContext
from tgbot.chat.destinations import NOTICE_SECONDS, send_temporary
from tgbot.games.announcements.group import remove_typed_move, show_typed_move
from tgbot.games.announcements.scenes import scene_of
from tgbot.games.documents.match import Match
from tgbot.games.handlers import game_meant
from tgbot.games.handlers.typed import edits
from tgbot.games.handlers.typed.reading import (
    MAX_TYPED_LENGTH,
    Understood,
    draft_in,
    explanation,
    games_on_turn,
    note_typed,
    readable,
    understand,
)
from tgbot.games.handlers.which_game import is_on_turn, match_to_move_in, may_move_or_plan
from tgbot.games.handlers.wizards import aimed
from tgbot.games.screens import group_move, typed
from tgbot.games.screens.game_choice import which_game_for
from tgbot.games.screens.plans import not_your_turn
from tgbot.games.service.access import matches_meant, running_here, seat_in
from tgbot.parser.meanings import Trouble
from tgbot.parser.remarks import mentions_cards
from tgbot.rules.drafts import Draft, GuessDraft, QuestionDraft
from tgbot.rules.question import Subject
from tgbot.rules.refusal import Reason, Refusal
from tgbot.ui.screen import Screen
from tgbot.ui.taps import Tap

_MAY_BE_TALK = (
    None,
    Trouble.UNKNOWN,
    Trouble.NOT_YES_OR_NO,
    Trouble.OWN_CARDS,
    Trouble.BAD_GUESS,
    Trouble.EVERY_CARD,
)
"""Parser outcomes that ordinary chat can have. Any other implies a yes-or-no question on cards."""


async def answer(
    context: UpdateContext, step: Tap | None, shown_game: str, *, as_guess: bool
) -> None:
    if context.command in ("ask", "guess"):
        found = await understand(context, await _games_meant(context), step, as_guess=as_guess)
        found, blank = _likeliest(found, shown_game), GuessDraft() if as_guess else QuestionDraft()
        await note_typed(context, found)
        if is_on_turn(context, found[0].match):
            _answer(context, found, blank)
        else:
            _offer_to_plan(context, found[0], blank)
    elif not (context.anonymous or len(context.typed) > MAX_TYPED_LENGTH):
        await _answer_reply(context, step, shown_game)


async def _answer_reply(context: UpdateContext, step: Tap | None, shown_game: str) -> None:
    """Answer a reply only if it is clearly a player's move, since people also chat under boards."""
    running = await running_here(context.work, context)
    replied_to = await game_meant.replied_to(context, running)
    matches = running if replied_to is None else replied_to
    own = [match for match in matches if match.seat_of(context.user.id) in match.game.remaining]
    found = await understand(context, own, step)
    if on_turn := _likeliest(
        [each for each in found if is_on_turn(context, each.match)], shown_game
    ):
        if any(_is_meant_as_a_move(each, context.typed) for each in on_turn):
            await note_typed(context, on_turn)
            _answer(context, on_turn, QuestionDraft())
    elif sure := [each for each in await understand(context, own) if each.reading.is_sure]:
        _offer_to_plan(context, _likeliest(sure, shown_game)[0], QuestionDraft())


def _offer_to_plan(context: UpdateContext, understood: Understood, blank: Draft) -> None:
    scene, seat = (
        scene_of(context.work, understood.match),
        seat_in(understood.match, context.user.id),
    )
    draft = next(iter(understood.drafts), blank)
    card = context.last_reply = not_your_turn(context.t, scene, seat, draft)
    # One card for each player, so that an edit of the message replaces it.
    to = context.destination.as_card(f"{scene.heading.id}-plan-{seat}", repost=True)
    send_temporary(context.work, replace(to, silent=True), card, NOTICE_SECONDS)


def _likeliest(found: list[Understood], shown_game: str) -> list[Understood]:
    found = readable(found)
    return [e for e in found if e.begun] or [e for e in found if e.match.id == shown_game] or found


async def aim(context: UpdateContext, tap: Tap) -> None:
    """Handle a button that picks the game, the meaning or the opponent of a typed move."""
    match = None if context.confidential or not tap.game else await match_to_move_in(context, tap)
    if match is None:
        raise Refusal(Reason.MALFORMED)
    card = _card_for(context, match, draft_in(tap), context.t("group_move.how"))
    await edits.note_choice(context, match.id)
    context.remove_tapped()
    # The list of choices may be stored as another game's card.
    for other in await games_on_turn(context):
        if other.id != match.id:
            remove_typed_move(context.work, other, context.destination)
    show_typed_move(context.work, match, context.destination, card)


def _answer(context: UpdateContext, found: list[Understood], blank: Draft) -> None:
    """Show the card for a typed move. `blank` is the draft to use if nothing was understood."""
    t, (match, reading, _) = context.t, found[0]
    options = [(scene_of(context.work, e.match), d) for e in found for d in e.drafts or [blank]]
    if any(each.needs_choice for each in found):
        card = typed.did_you_mean(t, options, group_move.aim_tap)
    elif len(found) > 1:  # The choice of games is stored as the first game's typed-move card.
        taps = [(scene, group_move.aim_tap(scene, draft)) for scene, draft in options]
        card = which_game_for(t, taps, context.owner, match.id)
    else:
        why = explanation(context, reading, match) if reading.trouble else t("typed.partial")
        card = _card_for(
            context, match, options[0][1], why if context.typed else t("group_move.how")
        )
    show_typed_move(context.work, match, context.destination, card)
    context.last_reply = card


def _card_for(context: UpdateContext, match: Match, draft: Draft, why: str) -> Screen:
    """The group's card for a draft. `why` is shown if the draft is incomplete."""
    t, scene = context.t, scene_of(context.work, match)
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


async def _games_meant(context: UpdateContext) -> list[Match]:
    """The games that a command may be a move in: those on turn, or else those to plan in."""
    person(context)
    own = await matches_meant(
        context.work,
        context,
        lambda match: may_move_or_plan(context, match),
        Reason.NOT_YOUR_TURN,
    )
    running = await running_here(context.work, context)
    if (replied_to := await game_meant.replied_to(context, running)) == []:
        raise Refusal(Reason.GAME_OVER)
    meant = replied_to or game_meant.named_in(context.typed, running)[0] or own
    if meant := [match for match in meant if match in own]:
        return [match for match in meant if is_on_turn(context, match)] or meant
    raise Refusal(Reason.NOT_YOUR_TURN)
