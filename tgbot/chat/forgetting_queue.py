"""The queue of /forgetme requests that a background search of all keys has yet to finish.

It is in the core because other use cases must check it, so as not to undo a deletion.
"""

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.store.documents import PROFILE_LIFETIME, Document
from tgbot.store.indexes import Index
from tgbot.store.search import Place, Wanted

QUEUE = "queue"
"""The id of the only `ForgettingQueue` document."""
REQUESTS = Index("being-forgotten", PROFILE_LIFETIME)
"""A copy of the queue's requests, so that damage to one key loses none of them."""


class ForgettingQueue(Document, kw_only=True):
    """The users to forget. The search is for the first only. Deleted when it is empty."""

    kind = "forgetting"
    lifetime = PROFILE_LIFETIME

    id: str
    waiting: list[Wanted] = []
    new_games: dict[int, list[str]] = {}
    """By user id: games played or predicted since that user came back. The search skips these."""
    place: Place = Place()
    is_clean: bool = False
    """This pass of the search has changed nothing yet, and no new data can be behind it."""


async def queue_of(work: UnitOfWork) -> ForgettingQueue:
    """The stored queue. If it is missing, as after damage, it is rebuilt from `REQUESTS`."""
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
    """Clean up after a request has left the queue, unless the same user is queued again."""
    if wanted not in queue.waiting:
        work.store.remove_from(REQUESTS, f"{wanted.id} {wanted.username}")
    if all(other.id != wanted.id for other in queue.waiting):
        queue.new_games.pop(wanted.id, None)


async def is_being_forgotten(work: UnitOfWork, user_id: int) -> bool:
    queues = await work.store.get_readable(ForgettingQueue, [QUEUE])
    return any(wanted.id == user_id for queue in queues for wanted in queue.waiting)


async def spare(work: UnitOfWork, user_id: int, game_id: str) -> None:
    """If the user has come back while being forgotten, keep the search from erasing this game."""
    if await is_being_forgotten(work, user_id):
        queue = await queue_of(work)
        queue.new_games.setdefault(user_id, []).append(game_id)
        work.store.put(queue)
