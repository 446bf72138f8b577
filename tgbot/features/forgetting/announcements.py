"""Cleans up pending messages when a user is forgotten."""

from tgbot.chat.events import UserForgotten
from tgbot.chat.groups import groups_listing
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.ui.language import quoted


async def user_forgotten(work: UnitOfWork, event: UserForgotten) -> None:
    """Drop the edits that name the user and are waiting for a locked group to reopen."""
    name = quoted(event.user.name)
    for group in await groups_listing(work, event.user):
        for message_id, message in (await work.store.owed_to(group.id)).items():
            if name in message.text:
                work.store.drop_owed(group.id, message_id)
