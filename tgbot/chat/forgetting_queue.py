"""Who is being forgotten, for the use cases that must not undo it."""

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.store.documents import PROFILE_LIFETIME, Document
from tgbot.store.indexes import Index
from tgbot.store.search import Place, Wanted

QUEUE = "queue"
"""The id of the only one."""
REQUESTS = Index("being-forgotten", PROFILE_LIFETIME)
"""A copy of the queue's requests, so that damage to one key loses none of them."""


class ForgettingQueue(Document, kw_only=True):
    """A queue, of which only the first is being searched for. It is deleted when it is empty."""

    kind = "forgetting"
    lifetime = PROFILE_LIFETIME

    id: str
    waiting: list[Wanted] = []
    new_games: dict[int, list[str]] = {}
    """Played or predicted by those of them who have come back. They stay in these."""
    place: Place = Place()
    is_clean: bool = False
    """This pass has had nothing to change so far, and nothing could be added behind it."""


async def queue_of(work: UnitOfWork) -> ForgettingQueue:
    """If it is missing, as after damage, a new one is made from the copy of its requests."""
    if queue := await work.store.get(ForgettingQueue, QUEUE):
        return queue
    copies = (each.partition(" ") for each in await work.store.latest_in(REQUESTS, most=0))
    waiting = [Wanted(int(user_id), name) for user_id, _, name in copies if user_id.isdecimal()]
    return ForgettingQueue(id=QUEUE, waiting=waiting)


def add_request(work: UnitOfWork, queue: ForgettingQueue, wanted: Wanted) -> None:
    queue.new_games.pop(wanted.id, None)
    if wanted not in queue.waiting[1:]:
        queue.waiting.append(wanted)
    work.store.add_to(REQUESTS, f"{wanted.id} {wanted.username}")


def finish_request(work: UnitOfWork, queue: ForgettingQueue, wanted: Wanted) -> None:
    """For one that has left the queue, unless they have asked again."""
    if wanted not in queue.waiting:
        work.store.remove_from(REQUESTS, f"{wanted.id} {wanted.username}")
    if all(other.id != wanted.id for other in queue.waiting):
        queue.new_games.pop(wanted.id, None)


async def is_being_forgotten(work: UnitOfWork, user_id: int) -> bool:
    queues = await work.store.get_readable(ForgettingQueue, [QUEUE])
    return any(wanted.id == user_id for queue in queues for wanted in queue.waiting)


async def spare(work: UnitOfWork, user_id: int, game_id: str) -> None:
    """They have come back, and the search is to leave them in this game."""
    if await is_being_forgotten(work, user_id):
        queue = await queue_of(work)
        queue.new_games.setdefault(user_id, []).append(game_id)
        work.store.put(queue)
