"""Keeping a user's profile current: their name, and whether the bot can write to them."""

from tgbot.chat.events import UserReachable, UserRenamed, UserUnreachable
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork


async def update_profile(
    work: UnitOfWork, user_id: int, name: str, *, in_private: bool, username: str | None = None
) -> User:
    """Update the user's name and reachability. A new user is stored only if `in_private`."""
    known = await work.store.get(User, user_id)
    user = known or User(id=user_id, name=name)
    if user.name != name:
        user.name = name
        work.store.put(user)
        await work.emit(UserRenamed(user))
    if username not in (None, user.username):
        user.username = username or ""
        if known:
            work.store.put(user)
    if in_private and not user.reachable:
        user.reachable = True
        work.store.put(user)
        await work.emit(UserReachable(user))
    return user


async def mark_unreachable(work: UnitOfWork, user_id: int) -> None:
    """Record that the user blocked the bot or deleted their account. Emits the event only once."""
    user = await work.store.get(User, user_id)
    if user is None or not user.reachable:
        return
    user.reachable = False
    work.store.put(user)
    await work.emit(UserUnreachable(user))
