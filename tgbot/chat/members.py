"""Looking up a group's members and admins, as far as Telegram will reveal them."""

import logging
from functools import lru_cache
from typing import Any

from telegram import Bot, ChatMember, User
from telegram.error import TelegramError

LOOKUP_SECONDS = 3
_ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
_UNREADABLE = (TelegramError, LookupError, TypeError, AttributeError)

log = logging.getLogger(__name__)
_user = lru_cache(maxsize=1024)(User)  # It is immutable, and slow to build.


def whole_user(user: dict[str, Any]) -> dict[str, Any]:
    """Fill in the fields that python-telegram-bot requires of a user, if they are missing."""
    return {"first_name": "", "is_bot": False} | user


def read_user(user: dict[str, Any]) -> User:
    whole = whole_user(user)
    return _user(
        whole["id"],
        whole["first_name"],
        whole["is_bot"],
        whole.get("last_name"),
        whole.get("username"),
    )


def read_member(record: dict[str, Any]) -> ChatMember:
    """Parse only a member's user and status. "restricted" then means present but muted."""
    status = record["status"]
    if status == ChatMember.RESTRICTED:
        if not record.get("is_member", True):
            status = ChatMember.LEFT
        elif record.get("can_send_messages", True):
            status = ChatMember.MEMBER
    return ChatMember(read_user(record["user"]), status)


def is_present(member: ChatMember) -> bool:
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


def can_write(member: ChatMember) -> bool:
    return is_present(member) and member.status != ChatMember.RESTRICTED


class Memberships:
    """Looks up one user's status in groups. Answers are cached, so keep it for one update only."""

    def __init__(self, bot: Bot, user_id: int) -> None:
        self._bot = bot
        self._user_id = user_id
        self._members: dict[int, ChatMember | None] = {}
        self._admin_of: dict[int, bool] = {}
        self.may_be_admin = False
        """`is_admin_of` has returned False without being sure."""

    async def is_admin_of(self, chat: int) -> bool:
        if chat not in self._admin_of:
            self._admin_of[chat] = await self._look_up_admin(chat)
        return self._admin_of[chat]

    async def is_member_of(self, chat: int) -> bool | None:
        """None if Telegram will not say, which can happen when the bot is not an admin."""
        member = await self._member_of(chat)
        return None if member is None else is_present(member)

    async def _look_up_admin(self, chat: int) -> bool:
        member = await self._member_of(chat)
        # An anonymous admin can be reported as having left.
        if member and member.status != ChatMember.LEFT:
            return member.status in _ADMINS
        try:
            listed = await self._ask("getChatAdministrators", chat_id=chat)
            admins = {admin["user"]["id"] for admin in listed}
            # If the bot is an admin, Telegram's report that the user has left can be trusted.
            if self._user_id in admins or (member and self._bot.id in admins):
                return self._user_id in admins
        except _UNREADABLE as error:
            log.info(
                "Telegram would not list the admins of chat %s: %s", chat, type(error).__name__
            )
        self.may_be_admin = True  # The list leaves out anonymous admins.
        return False

    async def _member_of(self, chat: int) -> ChatMember | None:
        if chat not in self._members:
            try:
                record = await self._ask("getChatMember", chat_id=chat, user_id=self._user_id)
                self._members[chat] = read_member(record)
            except _UNREADABLE as error:
                log.info("Telegram would not say who is in chat %s: %s", chat, type(error).__name__)
                self._members[chat] = None
        return self._members[chat]

    async def _ask(self, method: str, **parameters: int) -> Any:
        return await self._bot.do_api_request(method, parameters, read_timeout=LOOKUP_SECONDS)
