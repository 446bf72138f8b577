"""What a group sees of a running game: a live board, every move, or only that it has begun.

A game's card in its group is first its lobby, then its board, and finally its result.
"""

from dataclasses import replace

from tgbot.chat.destinations import PAGE_SECONDS, Destination, group_chat, remove, send
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games import events
from tgbot.games.announcements.audience import Audience, audience_of
from tgbot.games.announcements.scenes import result_for, scene_of
from tgbot.games.documents.match import Match
from tgbot.games.screens import live_board, news
from tgbot.games.screens.scene import Scene
from tgbot.games.service import boards
from tgbot.rules.game import Status
from tgbot.rules.group_news import GroupNews
from tgbot.rules.mascots import MASCOTS
from tgbot.store.queues.messages import Removal
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen


def tell_of_play(work: UnitOfWork, match: Match, audience: Audience) -> None:
    """Tell the group of the deal or the last move, as its news setting asks."""
    for group in audience.groups:
        to, scene = replace(group, moves_told=len(match.moves)), scene_of(work, match)
        if audience.news is GroupNews.MOVES:
            send(work, to, _move(to.t, scene, after_gap=group.is_group_retry))
        elif audience.news is GroupNews.BOARD:
            show_board(work, match, group, news_in_brief=news.move_in_brief(to.t, scene))
        elif group.is_group_retry or not match.moves:
            card = to.as_card(match.id, repost=group.is_group_retry)
            send(work, replace(card, silent=True), live_board.without_moves(to.t, scene))


def show_board(
    work: UnitOfWork,
    match: Match,
    group: Destination,
    *,
    afresh: bool = False,
    news_in_brief: str = "",
) -> None:
    """Edit or repost the live board. If the group refuses it, the players get `news_in_brief`."""
    repost = boards.note_showing(work, match, afresh=afresh or group.is_group_retry)
    card = replace(group.as_card(match.id, repost=repost), silent=True, moves_told=len(match.moves))
    send(work, card, replace(live_board.board(group.t, scene_of(work, match)), brief=news_in_brief))


async def tell_of_result(work: UnitOfWork, match: Match, audience: Audience) -> None:
    for group in audience.groups:
        to = group if audience.news is GroupNews.MOVES else group.as_card(match.id, repost=True)
        # Temporary, since one member playing computers could fill the chat with results.
        if to.card and sum(not player.level for player in match.players) == 1:
            to = replace(to, lifetime=PAGE_SECONDS)
        send(work, to, await result_for(work, match, to))


def show_typed_move(work: UnitOfWork, match: Match, group: Destination, card: Screen) -> None:
    """Show a typed move's card. A game has one at a time, deleted by the end of the turn."""
    to = _turn_card(work, match, group, "typed")
    send(work, replace(to, silent=True, lifetime=PAGE_SECONDS), card)


def remove_typed_move(work: UnitOfWork, match: Match, group: Destination) -> bool:
    """Delete the typed move's card. Returns whether one had been shown in this turn."""
    return _remove_turn_card(work, match, group, "typed")


async def player_returned(work: UnitOfWork, event: events.PlayerReturned) -> None:
    """Delete the group's call to the player on turn, who can be reached in private again."""
    match = event.match
    if match.venue and event.seat == match.game.turn:
        group = group_chat(work, await work.group(match.venue.chat), match.venue.thread)
        _remove_turn_card(work, match, group, "call")


async def board_wanted(work: UnitOfWork, event: events.BoardWanted) -> None:
    for group in (await audience_of(work, event.match)).groups:
        show_board(work, event.match, group, afresh=True)


async def deadline_moved(work: UnitOfWork, event: events.GameEvent) -> None:
    audience = await audience_of(work, event.match)
    if audience.group and audience.news is GroupNews.BOARD:
        show_board(work, event.match, audience.group)


async def result_refused(work: UnitOfWork, event: events.ResultRefused) -> None:
    for group in (await audience_of(work, event.match)).groups:
        remove(work, group, Removal(card=event.match.id))


async def board_turned_off(work: UnitOfWork, event: events.BoardTurnedOff) -> None:
    for group in (await audience_of(work, event.match)).groups:
        card = live_board.without_moves(group.t, scene_of(work, event.match))
        send(work, replace(group.as_card(event.match.id), silent=True), card)


async def turn_over(work: UnitOfWork, event: events.Moved | events.GameEnded) -> None:
    match = event.match
    if (
        match.display.turn_cards
        and match.venue
        and (isinstance(event, events.GameEnded) or event.turn_passed)
    ):
        group = group_chat(work, await work.group(match.venue.chat), match.venue.thread)
        for name in match.display.turn_cards:
            remove(work, group, Removal(card=name))
        match.display.turn_cards = []
        work.store.put(match)


async def call_if_unreachable(work: UnitOfWork, event: events.GameEvent) -> None:
    """Mention the player on turn in the group, if the bot cannot write to them in private.

    Editing the board would not notify them. A group that gets a message for each move needs no
    call, since that message mentions them.
    """
    match = event.match
    is_news = not isinstance(event, events.Moved) or event.turn_passed
    is_of_another = isinstance(event, events.PlayerUnreachable) and event.seat != match.game.turn
    if is_of_another or not (is_news and match.venue and match.game.status is Status.RUNNING):
        return
    if all(user.reachable for user in await work.people_in([match.players[match.game.turn]])):
        return
    audience = await audience_of(work, match)
    if (group := audience.group) and audience.news is not GroupNews.MOVES:
        # Notify even in the group's quiet hours, if the player's clock is running.
        to = replace(group, game="", silent=audience.seated_at(match.game.turn)[0].silent)
        send(
            work, _turn_card(work, match, to, "call"), live_board.call(to.t, scene_of(work, match))
        )


def _turn_card(work: UnitOfWork, match: Match, group: Destination, kind: str) -> Destination:
    name = f"{match.id}-{kind}"
    if name not in match.display.turn_cards:
        match.display.turn_cards.append(name)
        work.store.put(match)
    return group.as_card(name, repost=True)


def _remove_turn_card(work: UnitOfWork, match: Match, group: Destination, kind: str) -> bool:
    if was_shown := (name := f"{match.id}-{kind}") in match.display.turn_cards:
        remove(work, group, Removal(card=name))
        match.display.turn_cards.remove(name)
        work.store.put(match)
    return was_shown


def _move(t: Language, scene: Scene, *, after_gap: bool) -> Screen:
    if not scene.view.history:
        return news.dealt(t, scene)
    brief, badge = news.move_in_brief(t, scene), MASCOTS[scene.heading.mascot]
    return replace(news.move_made(t, scene, after_gap=after_gap), brief=brief, badge=badge)
