"""What is announced when a game's group refuses the bot's messages, or is retried."""

from tgbot.chat.destinations import send
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games import events
from tgbot.games.announcements import group
from tgbot.games.announcements.audience import audience_of
from tgbot.games.announcements.players import tell
from tgbot.games.screens import news
from tgbot.rules.game import Game, Status, replay
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask
from tgbot.ui.screen import Screen


async def group_lost(work: UnitOfWork, event: events.GroupLost) -> None:
    tell(work, event.match, (await audience_of(work, event.match)).players, news.group_lost)


async def group_retried(work: UnitOfWork, event: events.GroupRetried) -> None:
    match, audience = event.match, await audience_of(work, event.match)
    if match.game.status is Status.RUNNING:
        group.tell_of_play(work, match, audience)
    else:
        await group.tell_of_result(work, match, audience)


async def news_refused(work: UnitOfWork, event: events.NewsRefused) -> None:
    match, post = event.match, event.post
    if match.game.status is not Status.RUNNING or post.moves_told == 0:
        # The players have the result, which older news must not follow; or, for a deal, their hand.
        return
    told = _told_in_private(match.game, post.moves_told) if post.moves_told else ()
    readers = [each for each in (await audience_of(work, match)).players if each.seat not in told]
    if post.moves_told == len(match.moves):
        tell(work, match, readers, news.move_made)
        return
    copy = Screen(post.brief, []) if post.moves_told else Screen(post.text, post.keyboard)
    for reader in readers:
        send(work, reader, copy)


def _told_in_private(game: Game, move_number: int) -> tuple[int, ...]:
    """The seats that were already told of that move in private.

    These are the mover and, after a question, the next player and (unless answers are public) the
    target.
    """
    made = game.history[move_number - 1].move
    if not isinstance(made, Ask):
        return (made.player,)
    on_turn = replay(game.deal, (move for move, _ in game.history[:move_number])).turn
    is_public = game.deal.rules.answers is Answers.PUBLIC
    return (made.player, on_turn) if is_public else (made.player, on_turn, made.target)
