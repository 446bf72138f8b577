"""/cancel: close an open card or wizard, or else offer to cancel a game."""

from tgbot.chat.access import group_of
from tgbot.chat.context import UpdateContext
from tgbot.chat.destinations import NOTICE_SECONDS, group_chat, remove_buttons, send, send_temporary
from tgbot.chat.routing import Step
from tgbot.games.announcements import open_move
from tgbot.games.announcements.group import remove_typed_move
from tgbot.games.announcements.scenes import heading_of
from tgbot.games.handlers import confirm_cards, game_meant, open_draft
from tgbot.games.handlers.typed.reading import games_on_turn
from tgbot.games.handlers.which_game import is_on_turn, scene_for
from tgbot.games.screens import turn, votes
from tgbot.games.screens.game_choice import which_to_cancel
from tgbot.games.service import cancelling
from tgbot.games.service.access import load_match, running_here
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.votes import VoteEnd
from tgbot.ui.screen import CONFIRM_CARD
from tgbot.ui.taps import Action, Tap


async def offer(context: UpdateContext, tap: Tap) -> None:
    if tap.game:
        match = await cancelling.offer(context.work, context, tap.game)
        scene = scene_for(context, match)
        if not context.ephemeral:
            earlier = context.destination.in_place_of_retired()
            send_temporary(
                context.work, earlier, votes.superseded(context.t, scene), NOTICE_SECONDS
            )
        # Not temporary: the card's deletion is scheduled when the vote ends.
        send(context.work, context.destination, votes.card(context.t, scene, match.vote.voters))
    else:
        await _offer_what_is_meant(context)


async def dismiss_first(offer: Step, context: UpdateContext, tap: Tap) -> None:
    """Make /cancel close an open card or wizard first, before any feature's use of the command."""
    if tap.game or not await dismiss_unfinished(context):
        await offer(context, tap)


async def dismiss_unfinished(context: UpdateContext) -> bool:
    """Close the player's open confirm card and unfinished move. Returns whether there was any."""
    if not context.private:
        return await _dismiss_in_group(context)
    is_asked = confirm_cards.is_awaited(context)
    match = await open_draft.open_wizard(context)
    if match is None:
        if is_asked:
            confirm_cards.put_away(context)
        return is_asked
    if is_asked:
        confirm_cards.answered(context)
        remove_buttons(context.work, context.destination, CONFIRM_CARD)
    open_draft.expect_none(context)
    context.send(turn.after_dismissal(context.t, scene_for(context, match)))
    return True


async def _dismiss_in_group(context: UpdateContext) -> bool:
    """Close an unfinished move in this group's games: typed here, in a panel or in private."""
    work, to = context.work, group_chat(context.work, group_of(context), context.thread)
    was_typed = [remove_typed_move(work, match, to) for match in await games_on_turn(context)]
    # Not a half-made plan: the reply would tell the group of it.
    in_wizard = [m for m in [await open_draft.open_wizard(context)] if m and is_on_turn(context, m)]
    for match in in_wizard:
        await open_move.close(work, match)
    if was_open := bool(in_wizard) or any(was_typed):
        open_draft.expect_none(context)
        context.notify("notice.move_closed")
    return was_open


async def confirm(context: UpdateContext, tap: Tap) -> None:
    is_kept_true = await _subscribers_edit_the_card(context, tap)
    match = await cancelling.agree_to_cancel(context.work, context, tap.game)
    t, scene = context.t, scene_for(context, match)
    is_running = scene.view.is_running
    context.notify("notice.voted" if is_running else "end.cancelled")
    if not is_kept_true:
        card = votes.card(t, scene, match.vote.voters) if is_running else votes.overtaken(t, scene)
        context.replace(card)


async def refuse(context: UpdateContext, tap: Tap) -> None:
    is_kept_true = await _subscribers_edit_the_card(context, tap)
    match = await cancelling.refuse_to_cancel(context.work, context, tap.game)
    context.notify("notice.playing_on")
    if not is_kept_true:
        context.replace(votes.ended(context.t, scene_for(context, match), VoteEnd.REFUSED))


async def _subscribers_edit_the_card(context: UpdateContext, tap: Tap) -> bool:
    """Whether the vote's subscribers will update the tapped card, so that the handler need not.

    They edit every card of an open vote, but not a panel or the card of an earlier vote.
    """
    return (await load_match(context.work, tap.game)).vote.is_offered and not context.ephemeral


async def _offer_what_is_meant(context: UpdateContext) -> None:
    games = await cancelling.cancellable_here(context.work, context)
    if len(replied_to := await game_meant.replied_to(context, games) or []) == 1:
        games = replied_to
    if len(games) > 1:
        headings = [heading_of(context.work, game, private=context.private) for game in games]
        context.send(which_to_cancel(context.t, headings, context.owner))
    elif games := games or await running_here(context.work, context):
        # If the user may cancel none of them, `offer` refuses with the reason.
        await offer(context, Tap(Action.CANCEL, games[0].id))
    else:
        raise Refusal(Reason.NOTHING_TO_CANCEL)
