"""A group's defaults, whether the bot can write there, and who is known to be in it."""

from collections.abc import Iterable

from tgbot.chat.profiles import Group, Profile, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.rules.clock import DAY
from tgbot.rules.options import Options
from tgbot.store.documents import GAME_LIFETIME

PRESENCE_SECONDS = 2 * DAY


def note_access(work: UnitOfWork, group: Group, *, shut_out: bool) -> None:
    if group.shut_out is not shut_out:
        group.shut_out = shut_out
        work.store.put(group)


def defaults_of(work: UnitOfWork, host: Profile) -> Options:
    chosen = host.defaults if isinstance(host, Group) else None
    return chosen or Options(turn_seconds=work.default_turn_seconds, answers_by_size=True)


def note_listed(work: UnitOfWork, user: User, group: Group) -> None:
    """Record that the group's tables or cards name the user, for a later rename or /forgetme."""
    if group.id not in user.listed_in:
        user.listed_in.append(group.id)
        work.store.put(user)


async def groups_listing(work: UnitOfWork, user: User) -> list[Group]:
    await work.store.prefetch(map(Group.key_of, user.listed_in))
    return [await work.group(chat) for chat in user.listed_in]


def note_presence(work: UnitOfWork, group: Group, user_id: int) -> None:
    work.store.set_text(_presence_key(group, user_id), "1", PRESENCE_SECONDS)


def note_departure(work: UnitOfWork, group: Group, user_id: int) -> None:
    """Record that the user left, for as long as a game of theirs there can offer a rematch."""
    work.store.set_text(_presence_key(group, user_id), "0", GAME_LIFETIME)


async def is_seen_in(work: UnitOfWork, group: Group, user_id: int) -> bool | None:
    """True if the user has acted in the group recently, False if they left, None if unknown."""
    stored = await work.store.text_of(_presence_key(group, user_id))
    return None if stored is None else stored == b"1"


async def relist_users(work: UnitOfWork, group: Group, user_ids: Iterable[int]) -> list[str]:
    """Repair `listed_in` for the users that a group's document names. Returns a line on each."""
    troubles = []
    for user in await work.store.get_readable(User, set(user_ids)):
        if not {group.id, group.lane} & set(user.listed_in):
            note_listed(work, user, group)
            troubles.append(f"names {user.key}, whose profile does not lead to it")
    return troubles


def _presence_key(group: Group, user_id: int) -> str:
    return f"present:{group.lane}:{user_id}"
