"""Moves typed in front of a group: as a reply to the bot, or after /ask or /guess."""

from dataclasses import replace

from tgbot.announcements.group_play import show_typed_move
from tgbot.announcements.scenes import scene_of
from tgbot.conversations.addressing import addressed
from tgbot.conversations.typed.guesses import guess_from, numbers_in
from tgbot.conversations.typed.questions import Inexpressible, read_question
from tgbot.conversations.typed_value import ended_by
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import match_to_move_in
from tgbot.conversations.wizards import aimed
from tgbot.play.access import is_here, person, running_here
from tgbot.rules.cards import CODE_LENGTH
from tgbot.rules.game import Status
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import group_move
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.pages import MAX_TYPED_LENGTH
from tgbot.screens.taps import Action, Tap, read_tap
from tgbot.screens.wizard import Draft
from tgbot.store.documents import Match


async def reply(visit: Visit) -> None:
    """People chat under the board, so only what is surely a player's move gets an answer."""
    if visit.anonymous or len(visit.typed) > MAX_TYPED_LENGTH:
        return
    text, named = await addressed(visit)
    matches = await _replied_to(visit) or await running_here(visit.work, visit)
    own = [match for match in matches if match.seat_of(visit.user.id) in match.game.remaining]
    is_on_turn = any(match.seat_of(visit.user.id) == match.game.turn for match in own)
    ending = _ending_of_card(visit, text) if is_on_turn else None
    draft = ending or _guess_in(text) or _question_in(text)
    if draft and own and (ending or _is_whole(draft) or (is_on_turn and _is_asked(draft, text))):
        game_id = own[0].id if len(own) == 1 else ""
        await _offer(visit, draft, named, game_id, visit.t("typed.partial"))


async def ask_command(visit: Visit) -> None:
    text, named = await addressed(visit)
    try:
        draft = read_question(text)
        why = visit.t("typed.partial") if draft else visit.t("group_move.how")
    except Inexpressible:
        draft, why = None, visit.t("typed.inexpressible")
    await _offer(visit, draft or QuestionDraft(), named, await _game_replied_to(visit), why)


async def guess_command(visit: Visit) -> None:
    text, named = await addressed(visit)
    why = visit.t("typed.bad_guess") if text else visit.t("group_move.how")
    await _offer(visit, _guess_in(text) or GuessDraft(), named, await _game_replied_to(visit), why)


async def aim(visit: Visit, tap: Tap) -> None:
    """The choice of a game, or of an opponent."""
    kind = GuessDraft if tap.action is Action.AIM_GUESS else QuestionDraft
    if visit.confidential:
        raise Refusal(Reason.MALFORMED)
    await _offer(visit, kind.decode(tap.detail), [], tap.game, visit.t("group_move.how"))


async def _offer(
    visit: Visit, draft: Draft, named: list[tuple[str, int]], game_id: str, why: str = ""
) -> None:
    """`why` explains a draft that is not whole."""
    person(visit)
    is_choice_of_opponent = visit.tap is not None and draft.target is not None
    named = [each for each in named if game_id in ("", each[0])]
    if len(named) == 1:
        game_id, draft = named[0][0], replace(draft, target=named[0][1])
    action = Action.AIM_GUESS if isinstance(draft, GuessDraft) else Action.AIM_QUESTION
    match = await match_to_move_in(visit, visit.tap or Tap(action, game_id).carrying(draft))
    if match is None:
        return
    t, scene = visit.t, scene_of(visit.work, match)
    draft = aimed(draft, scene)
    if not _is_whole(draft):
        card = group_move.unfinished(t, scene, draft, why)
    elif isinstance(draft, QuestionDraft) and not draft.question(scene.view):
        card = group_move.unfinished(t, scene, draft, t("group_move.no_such_value"))
    else:
        card = group_move.card(t, scene, draft)
    if not is_choice_of_opponent:
        visit.remove_tapped()
    show_typed_move(visit.work, match, visit.destination, card, in_place=is_choice_of_opponent)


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


def _ending_of_card(visit: Visit, text: str) -> QuestionDraft | None:
    """The question, if the text is the rest of one that the card replied to has begun."""
    taps = (tap for tap in _taps_replied_to(visit) if tap.action is Action.ASK)
    begun = (draft for tap in taps if (draft := QuestionDraft.decode(tap.detail)).subject)
    return next((ended_by(text, draft) for draft in begun), None)


async def _game_replied_to(visit: Visit) -> str:
    matches = await _replied_to(visit)
    return matches[0].id if len(matches) == 1 else ""


def _guess_in(text: str) -> GuessDraft | None:
    numbers = numbers_in(text)
    return guess_from(numbers) if numbers and len(numbers) == CODE_LENGTH else None


def _question_in(text: str) -> QuestionDraft | None:
    try:
        return read_question(text)
    except Inexpressible:
        return None


def _is_asked(draft: Draft, text: str) -> bool:
    """It names some cards, and has a question mark."""
    return isinstance(draft, QuestionDraft) and bool(draft.subject and {"?", "؟"} & set(text))


def _is_whole(draft: Draft) -> bool:
    if isinstance(draft, GuessDraft):
        return len(draft.cards) == CODE_LENGTH
    return None not in (draft.subject, draft.relation, draft.value)
