"""Keeping every card of a vote to cancel true, wherever one was posted."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tgbot.announcements.destinations import NOTICE_SECONDS, audience_of
from tgbot.announcements.games import tell
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.rules.votes import VoteEnd
from tgbot.screens import votes
from tgbot.screens.language import Language
from tgbot.screens.scene import Scene
from tgbot.screens.screen import Screen
from tgbot.store.documents import Match


async def proposal(work: Work, event: events.CancellationProposed) -> None:
    match = event.match
    readers = (await audience_of(work, match)).seated_at(*event.undecided)
    tell(work, match, (reader.in_place_of_retired() for reader in readers), votes.superseded)
    tell(work, match, readers, partial(votes.card, voters=match.cancel_votes))


async def change(work: Work, event: events.VotesChanged) -> None:
    match = event.match
    await _rewrite(work, match, partial(votes.card, voters=match.cancel_votes))


async def ending(work: Work, event: events.VoteEnded) -> None:
    match, ended = event.match, partial(votes.ended, why=event.why)
    await _rewrite(work, match, ended, NOTICE_SECONDS)
    # Its voters are waiting while their clocks run. Of a move, a card of theirs has just told them,
    # unless they voted in a panel.
    is_news = event.why in (VoteEnd.REFUSED, VoteEnd.EXPIRED)
    for player in (await audience_of(work, match)).players:
        if player.chat in event.voters and (is_news or player.seat in match.panels):
            tell(work, match, [player if is_news else replace(player, silent=True)], ended)


async def game_over(work: Work, event: events.Ended) -> None:
    if event.match.cancel_offered:
        await _rewrite(work, event.match, votes.overtaken, NOTICE_SECONDS)


async def _rewrite(
    work: Work, match: Match, render: Callable[[Language, Scene], Screen], lifetime: int = 0
) -> None:
    """`lifetime` is that of the group's card."""
    audience = await audience_of(work, match)
    group = [replace(audience.group, lifetime=lifetime)] if audience.group else []
    readers = [*group, *audience.players]
    tell(work, match, (reader.in_place_of_retired() for reader in readers), render)
