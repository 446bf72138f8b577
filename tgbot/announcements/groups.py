"""What is said when the bot comes into a group, is shut out of it, or tries it again."""

from msgspec.structs import replace

from tgbot.announcements import group_play
from tgbot.announcements.destinations import audience_of, group_chat, send
from tgbot.announcements.games import tell
from tgbot.play import events
from tgbot.play.ratings import groups_listing
from tgbot.play.work import Work
from tgbot.rules.game import Game, Status, replay
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask
from tgbot.screens import news
from tgbot.screens.language import quoted
from tgbot.screens.pages import group_welcome
from tgbot.screens.screen import Screen


async def welcome(work: Work, event: events.GroupWelcomed) -> None:
    group = group_chat(work, event.group, event.thread).as_card("welcome", repost=True)
    letter = group.letter(group_welcome(group.t))
    work.store.send(group.lane, replace(letter, is_welcome=True))


async def user_forgotten(work: Work, event: events.UserForgotten) -> None:
    """An edit that a locked group refused must not name them when the lock is lifted."""
    name = quoted(event.user.name)
    for group in await groups_listing(work, event.user):
        for message_id, letter in (await work.store.owed_to(group.id)).items():
            if name in letter.text:
                work.store.drop_owed(group.id, message_id)


async def group_lost(work: Work, event: events.GroupLost) -> None:
    tell(work, event.match, (await audience_of(work, event.match)).players, news.group_lost)


async def group_retried(work: Work, event: events.GroupRetried) -> None:
    match, audience = event.match, await audience_of(work, event.match)
    if match.game.status is Status.RUNNING:
        group_play.tell_of_play(work, match, audience)
    else:
        group_play.tell_of_result(work, match, audience)


async def undelivered(work: Work, event: events.Undelivered) -> None:
    match, letter = event.match, event.letter
    if match.game.status is not Status.RUNNING or letter.moves_told == 0:
        return  # They have the result, and older news must not follow it; or their hands.
    told = _told_in_private(match.game, letter.moves_told) if letter.moves_told else ()
    readers = [each for each in (await audience_of(work, match)).players if each.seat not in told]
    if letter.moves_told == len(match.moves):
        tell(work, match, readers, news.move_made)
        return
    copy = Screen(letter.brief, []) if letter.moves_told else Screen(letter.text, letter.keyboard)
    for reader in readers:
        send(work, reader, copy)


def _told_in_private(game: Game, move_number: int) -> tuple[int, ...]:
    """Whoever made that move; and after a question, the next player and whoever hears first."""
    made = game.history[move_number - 1].move
    if not isinstance(made, Ask):
        return (made.player,)
    on_turn = replay(game.deal, (move for move, _ in game.history[:move_number])).turn
    is_public = game.deal.rules.answers is Answers.PUBLIC
    return (made.player, on_turn) if is_public else (made.player, on_turn, made.target)
