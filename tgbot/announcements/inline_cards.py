"""A challenge's card follows its game, in a chat where the bot need not be."""

from tgbot.announcements.destinations import Destination, send
from tgbot.announcements.scenes import scene_of
from tgbot.play import events
from tgbot.play.work import Work
from tgbot.rules.game import Status
from tgbot.screens.inline import score
from tgbot.screens.language import DEFAULT_LANGUAGE, language


async def follow(work: Work, event: events.GameEvent) -> None:
    match = event.match
    is_last_move = isinstance(event, events.Moved) and match.game.status is not Status.RUNNING
    if match.inline_card and not is_last_move:
        codes = {user.language for user in await work.people_in(match.players)}
        t = language(codes.pop() if len(codes) == 1 else DEFAULT_LANGUAGE)
        to = Destination(0, 0, t, game=match.id, inline=match.inline_card)
        work.store.note_inline_card(match.inline_card, match.lifetime)
        send(work, to, score(t, scene_of(work, match)))
