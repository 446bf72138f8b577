"""What a group sees of a running game: a live board, every move, or only that it has begun.

A game's card in its group is first its lobby, then its board, and at last its result.
"""

from dataclasses import replace

from tgbot.announcements.destinations import (
    PAGE_SECONDS,
    Audience,
    Destination,
    audience_of,
    group_chat,
    send,
)
from tgbot.announcements.removals import remove
from tgbot.announcements.scenes import scene_of
from tgbot.play import boards, events
from tgbot.play.work import Work
from tgbot.rules.game import Status
from tgbot.rules.group_news import GroupNews
from tgbot.rules.mascots import MASCOTS
from tgbot.screens import live_board, news
from tgbot.screens.language import Language
from tgbot.screens.scene import Scene
from tgbot.screens.screen import Screen
from tgbot.store.documents import Match
from tgbot.store.queues import Removal


def tell_of_play(work: Work, match: Match, audience: Audience) -> None:
    """Of the deal, or of the last move."""
    for group in audience.groups:
        to, scene = replace(group, moves_told=len(match.moves)), scene_of(work, match)
        if audience.news is GroupNews.MOVES:
            send(work, to, _move(to.t, scene, after_gap=group.is_retrial))
        elif audience.news is GroupNews.BOARD:
            show_board(work, match, group, news_in_brief=news.move_in_brief(to.t, scene))
        elif group.is_retrial or not match.moves:
            card = to.as_card(match.id, repost=group.is_retrial)
            send(work, replace(card, silent=True), live_board.without_moves(to.t, scene))


def show_board(
    work: Work, match: Match, group: Destination, *, afresh: bool = False, news_in_brief: str = ""
) -> None:
    """Should the group turn it away, the players get the news that it brings, if any."""
    repost = boards.note_showing(work, match, afresh=afresh or group.is_retrial)
    card = replace(group.as_card(match.id, repost=repost), silent=True, moves_told=len(match.moves))
    send(work, card, replace(live_board.board(group.t, scene_of(work, match)), brief=news_in_brief))


def tell_of_result(work: Work, match: Match, audience: Audience) -> None:
    for group in audience.groups:
        to = group if audience.news is GroupNews.MOVES else group.as_card(match.id, repost=True)
        # One member alone with computers could end game after game.
        if to.card and sum(not p.level for p in match.players) == 1 and not match.predictions:
            to = replace(to, lifetime=PAGE_SECONDS)
        send(work, to, news.result(to.t, scene_of(work, match)))


def show_typed_move(work: Work, match: Match, group: Destination, card: Screen) -> None:
    """One such card stands at a time, and none outlasts its turn."""
    to = _turn_card(work, match, group, "typed")
    send(work, replace(to, silent=True, lifetime=PAGE_SECONDS), card)


def remove_typed_move(work: Work, match: Match, group: Destination) -> bool:
    """Returns whether one has been shown in this turn."""
    return _remove_turn_card(work, match, group, "typed")


async def player_returned(work: Work, event: events.PlayerReturned) -> None:
    """They need calling no longer."""
    match = event.match
    if match.venue and event.seat == match.game.turn:
        group = group_chat(work, await work.group(match.venue.chat), match.venue.thread)
        _remove_turn_card(work, match, group, "call")


async def board_wanted(work: Work, event: events.BoardWanted) -> None:
    for group in (await audience_of(work, event.match)).groups:
        show_board(work, event.match, group, afresh=True)


async def result_refused(work: Work, event: events.ResultRefused) -> None:
    for group in (await audience_of(work, event.match)).groups:
        remove(work, group, Removal(card=event.match.id))


async def board_turned_off(work: Work, event: events.BoardTurnedOff) -> None:
    for group in (await audience_of(work, event.match)).groups:
        card = live_board.without_moves(group.t, scene_of(work, event.match))
        send(work, replace(group.as_card(event.match.id), silent=True), card)


async def turn_over(work: Work, event: events.Moved | events.Ended) -> None:
    match = event.match
    if match.turn_cards and match.venue and (isinstance(event, events.Ended) or event.turn_passed):
        group = group_chat(work, await work.group(match.venue.chat), match.venue.thread)
        for name in match.turn_cards:
            remove(work, group, Removal(card=name))
        match.turn_cards = []
        work.store.put(match)


async def call_if_unreachable(work: Work, event: events.GameEvent) -> None:
    """An edit would not notify them. A message for each move mentions them anyway."""
    match = event.match
    is_news = not isinstance(event, events.Moved) or event.turn_passed
    is_of_another = isinstance(event, events.PlayerUnreachable) and event.seat != match.game.turn
    if is_of_another or not (is_news and match.venue and match.game.status is Status.RUNNING):
        return
    if all(user.reachable for user in await work.people_in([match.players[match.game.turn]])):
        return
    audience = await audience_of(work, match)
    if (group := audience.group) and audience.news is not GroupNews.MOVES:
        # Even in quiet hours, if their clock is running.
        to = replace(group, game="", silent=audience.seated_at(match.game.turn)[0].silent)
        send(
            work, _turn_card(work, match, to, "call"), live_board.call(to.t, scene_of(work, match))
        )


def _turn_card(work: Work, match: Match, group: Destination, kind: str) -> Destination:
    name = f"{match.id}-{kind}"
    if name not in match.turn_cards:
        match.turn_cards.append(name)
        work.store.put(match)
    return group.as_card(name, repost=True)


def _remove_turn_card(work: Work, match: Match, group: Destination, kind: str) -> bool:
    if was_shown := (name := f"{match.id}-{kind}") in match.turn_cards:
        remove(work, group, Removal(card=name))
        match.turn_cards.remove(name)
        work.store.put(match)
    return was_shown


def _move(t: Language, scene: Scene, *, after_gap: bool) -> Screen:
    if not scene.view.history:
        return news.dealt(t, scene)
    brief, badge = news.move_in_brief(t, scene), MASCOTS[scene.heading.mascot]
    return replace(news.move_made(t, scene, after_gap=after_gap), brief=brief, badge=badge)
