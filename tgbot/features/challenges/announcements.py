"""Keeps a challenge card up to date with its game. The bot need not be in the card's chat."""

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.challenges.documents import InlineCard, shown_key
from tgbot.features.challenges.screens import score
from tgbot.games import events
from tgbot.games.announcements.scenes import scene_of
from tgbot.rules.game import Status
from tgbot.store.queues.messages import InlineEdit
from tgbot.ui.language import DEFAULT_LANGUAGE, language


async def follow(work: UnitOfWork, event: events.GameEvent) -> None:
    match = event.match
    is_last_move = isinstance(event, events.Moved) and match.game.status is not Status.RUNNING
    if (card := InlineCard.of(match).id) and not is_last_move:
        codes = {user.language for user in await work.people_in(match.players)}
        t = language(codes.pop() if len(codes) == 1 else DEFAULT_LANGUAGE)
        shown = score(t, scene_of(work, match))
        work.store.set_text(shown_key(card), "1", match.lifetime)
        work.store.send(0, InlineEdit(card, match.id, shown.text, shown.keyboard))
