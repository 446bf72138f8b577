"""What is announced when a game's group refuses the bot's messages, or is retried."""

from dataclasses import replace

from tgbot.chat.destinations import send
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games import events
from tgbot.games.announcements import group
from tgbot.games.announcements.audience import audience_of
from tgbot.games.announcements.players import tell
from tgbot.games.announcements.scenes import scene_of
from tgbot.games.screens import news
from tgbot.rules.game import Game, Status, replay
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask
from tgbot.rules.view import view_of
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
    readers = (await audience_of(work, match)).players
    if post.moves_told is None:
        for reader in readers:
            send(work, reader, Screen(post.text, post.keyboard))
        return
    then = replay(match.deal, (move for move, _ in match.game.history[: post.moves_told]))
    readers = [each for each in readers if each.seat not in _told_in_private(then)]
    if post.moves_told == len(match.moves):
        tell(work, match, readers, news.move_made)
        return
    # Not a copy of the post, which is in the group's language and may name a forgotten player.
    scene = replace(scene_of(work, match), view=view_of(then, None))
    for reader in readers:
        send(work, reader, Screen(news.move_in_brief(reader.t, scene), []))


def _told_in_private(game: Game) -> tuple[int, ...]:
    """The seats that were already told of the game's last move in private.

    These are the mover and, after a question, the next player and (unless answers are public) the
    target.
    """
    made = game.history[-1].move
    if not isinstance(made, Ask):
        return (made.player,)
    is_public = game.deal.rules.answers is Answers.PUBLIC
    return (made.player, game.turn) if is_public else (made.player, game.turn, made.target)
