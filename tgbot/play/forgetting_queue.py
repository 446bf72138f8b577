"""Who is being forgotten, for the use cases that must not undo it."""

import re

from tgbot.play.events import Dealt
from tgbot.play.work import Work
from tgbot.store.forgetting import QUEUE, Forgetting
from tgbot.store.keys import DAMAGED
from tgbot.store.search import Wanted

_REQUEST = re.compile(rb'\[\s*([1-9]\d{0,17})\s*,\s*"(\w*)"')


async def queue_of(work: Work) -> Forgetting:
    """If it was set aside as damaged, a new one has the requests that can still be read."""
    if queue := await work.store.get(Forgetting, QUEUE):
        return queue
    copy = await work.store.text_of(DAMAGED + Forgetting.key_of(QUEUE)) or b""
    requests = [Wanted(int(user_id), name.decode()) for user_id, name in _REQUEST.findall(copy)]
    return Forgetting(id=QUEUE, waiting=requests)


async def is_being_forgotten(work: Work, user_id: int) -> bool:
    queues = await work.store.get_readable(Forgetting, [QUEUE])
    return any(wanted.id == user_id for queue in queues for wanted in queue.waiting)


async def spare_new_game(work: Work, event: Dealt) -> None:
    for player in event.match.players:
        await spare(work, player.id, event.match.id)


async def spare(work: Work, user_id: int, game_id: str) -> None:
    """They have come back, and the search is to leave them in this game."""
    if await is_being_forgotten(work, user_id):
        queue = await queue_of(work)
        queue.new_games.setdefault(user_id, []).append(game_id)
        work.store.put(queue)
