"""Keeping every card of a vote to cancel up to date, wherever it was posted."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tgbot.chat.destinations import NOTICE_SECONDS
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games import events
from tgbot.games.announcements.audience import audience_of
from tgbot.games.announcements.players import tell
from tgbot.games.documents.match import Match
from tgbot.games.screens import votes
from tgbot.games.screens.scene import Scene
from tgbot.rules.votes import VoteEnd
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen


async def proposal(work: UnitOfWork, event: events.CancellationProposed) -> None:
    match = event.match
    readers = (await audience_of(work, match)).seated_at(*event.undecided)
    tell(work, match, (reader.in_place_of_retired() for reader in readers), votes.superseded)
    tell(work, match, readers, partial(votes.card, voters=match.vote.voters))


async def change(work: UnitOfWork, event: events.VotesChanged) -> None:
    match = event.match
    await _rewrite(work, match, partial(votes.card, voters=match.vote.voters))


async def ending(work: UnitOfWork, event: events.VoteEnded) -> None:
    match, ended = event.match, partial(votes.ended, why=event.why)
    await _rewrite(work, match, ended, NOTICE_SECONDS)
    # Voters wait for the outcome while their clocks run, so a refusal or expiry notifies them. If a
    # move ended the vote, one of their cards already says so, unless they voted in a panel.
    is_news = event.why in (VoteEnd.REFUSED, VoteEnd.EXPIRED)
    for player in (await audience_of(work, match)).players:
        if player.chat in event.voters and (is_news or player.seat in match.display.panels):
            tell(work, match, [player if is_news else replace(player, silent=True)], ended)


async def game_over(work: UnitOfWork, event: events.GameEnded) -> None:
    if event.match.vote.is_offered:
        await _rewrite(work, event.match, votes.overtaken, NOTICE_SECONDS)


async def _rewrite(
    work: UnitOfWork, match: Match, render: Callable[[Language, Scene], Screen], lifetime: int = 0
) -> None:
    """Rewrite the vote's cards in every chat. `lifetime` applies only to the group's card."""
    audience = await audience_of(work, match)
    group = [replace(audience.group, lifetime=lifetime)] if audience.group else []
    readers = [*group, *audience.players]
    tell(work, match, (reader.in_place_of_retired() for reader in readers), render)
