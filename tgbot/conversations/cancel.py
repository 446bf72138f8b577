"""/cancel: dropping what is half done, or else closing a lobby or calling a game off."""

from collections.abc import Iterable

from tgbot.announcements import half_made
from tgbot.announcements.destinations import (
    NOTICE_SECONDS,
    group_chat,
    remove_buttons,
    send,
    send_in_passing,
)
from tgbot.announcements.group_play import remove_typed_move
from tgbot.announcements.scenes import heading_of
from tgbot.conversations import confirm_cards, game_meant, lobby, matchmaking, typed_value
from tgbot.conversations.understanding import games_on_turn
from tgbot.conversations.visit import Visit
from tgbot.conversations.which_game import scene_for
from tgbot.play import cancelling, lobby_requests
from tgbot.play.access import group_of, lobbies_here, running_here
from tgbot.rules.refusal import Reason, Refusal
from tgbot.rules.votes import VoteEnd
from tgbot.screens import turn, votes
from tgbot.screens.confirmations import LIVE_NAME
from tgbot.screens.game_list import which_to_cancel
from tgbot.screens.scene import Heading
from tgbot.screens.taps import Action, Tap
from tgbot.store.documents import Sitting


async def offer(visit: Visit, tap: Tap) -> None:
    if tap.game:
        match = await cancelling.offer(visit.work, visit, tap.game)
        scene = scene_for(visit, match)
        if not visit.ephemeral:
            earlier = visit.destination.in_place_of_retired()
            send_in_passing(visit.work, earlier, votes.superseded(visit.t, scene), NOTICE_SECONDS)
        # It passes only once the vote has ended.
        send(visit.work, visit.destination, votes.card(visit.t, scene, match.cancel_votes))
    elif not (await dismiss_unfinished(visit) or await matchmaking.stop_if_waiting(visit)):
        await _offer_what_is_meant(visit)


async def dismiss_unfinished(visit: Visit) -> bool:
    """Close the confirm card and the half-made move that the player has open, if any."""
    if not visit.private:
        return await _dismiss_in_group(visit)
    is_asked = confirm_cards.is_awaited(visit)
    match = await typed_value.open_wizard(visit)
    if match is None:
        if is_asked:
            confirm_cards.put_away(visit)
        return is_asked
    if is_asked:
        confirm_cards.answered(visit)
        remove_buttons(visit.work, visit.destination, LIVE_NAME)
    typed_value.expect_none(visit)
    visit.send(turn.after_dismissal(visit.t, scene_for(visit, match)))
    return True


async def _dismiss_in_group(visit: Visit) -> bool:
    """A move of this group's: typed there, or begun in the panel or in private."""
    work, to = visit.work, group_chat(visit.work, group_of(visit), visit.thread)
    was_typed = [remove_typed_move(work, match, to) for match in await games_on_turn(visit)]
    if match := await typed_value.open_wizard(visit):
        await half_made.close(work, match)
    if match or any(was_typed):
        typed_value.expect_none(visit)
        visit.notify("notice.move_closed")
    return bool(match) or any(was_typed)


async def confirm(visit: Visit, tap: Tap) -> None:
    is_kept_true = await _cards_are_kept_true(visit, tap)
    match = await cancelling.agree_to_cancel(visit.work, visit, tap.game)
    t, scene = visit.t, scene_for(visit, match)
    is_running = scene.view.is_running
    visit.notify("notice.voted" if is_running else "end.cancelled")
    if not is_kept_true:
        card = votes.card(t, scene, match.cancel_votes) if is_running else votes.overtaken(t, scene)
        visit.replace(card)


async def refuse(visit: Visit, tap: Tap) -> None:
    is_kept_true = await _cards_are_kept_true(visit, tap)
    match = await cancelling.refuse_to_cancel(visit.work, visit, tap.game)
    visit.notify("notice.playing_on")
    if not is_kept_true:
        visit.replace(votes.ended(visit.t, scene_for(visit, match), VoteEnd.REFUSED))


async def _cards_are_kept_true(visit: Visit, tap: Tap) -> bool:
    """While a vote is open, its subscribers edit every card. Not an older or ephemeral one."""
    return (await visit.work.match(tap.game)).cancel_offered and not visit.ephemeral


async def _offer_what_is_meant(visit: Visit) -> None:
    def headings(games: Iterable[Sitting]) -> list[Heading]:
        return [heading_of(visit.work, game, private=visit.private) for game in games]

    games = await cancelling.cancellable_here(visit.work, visit)
    if len(replied_to := await game_meant.replied_to(visit, games) or []) == 1:
        await offer(visit, Tap(Action.CANCEL, replied_to[0].id))
        return
    lobbies = await lobbies_here(visit.work, visit)
    to_close = [opened for opened in lobbies if await lobby_requests.may_close(visit, opened)]
    # In a group the lobby's own card has 🚪, and its 🙋 would come under the finger.
    others = [opened for opened in lobbies if opened not in to_close] if visit.private else []
    to_leave = [opened for opened in others if opened.lobby.involves(visit.user.id)]
    if to_leave or len(games) + len(to_close) > 1:
        choices = headings(games), headings(to_close), headings(to_leave)
        visit.send(which_to_cancel(visit.t, *choices, visit.owner))
    elif to_close:
        await lobby.close(visit, Tap(Action.CLOSE_LOBBY, to_close[0].id))
    elif lobbies and not games:
        raise Refusal(Reason.CREATOR_ONLY)
    elif games := games or await running_here(visit.work, visit):
        # With no say in any of them, they are told why.
        await offer(visit, Tap(Action.CANCEL, games[0].id))
    else:
        raise Refusal(Reason.NOTHING_TO_CANCEL)
