"""Keeping old messages up to date: removing buttons that no longer apply, and rewriting cards."""

import logging
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from telegram.error import RetryAfter, TelegramError

from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.client import is_retryable, seconds_asked
from tgbot.runtime.botapi.errors import Meaning, meaning_of
from tgbot.runtime.outbox.message_client import MessageClient
from tgbot.runtime.pacing.scheduler import Pacing
from tgbot.runtime.pacing.slots import Ticket
from tgbot.runtime.retries import retry_redis
from tgbot.store.queues.messages import ChatMessage, Post, Rewrite
from tgbot.store.queues.sent import MOST_LIVE, SenderCache

T = TypeVar("T")
TRIES = 3
TIMEOUT_SECONDS = 5
MAX_KNOWN = 10_000

log = logging.getLogger(__name__)


class LiveMessages:
    """Tracks live messages (`Post.live`), retires them (`Post.retires`) and applies `Rewrite`s.

    A live message is one whose buttons apply only for now. The edits are best effort, and never
    hold a chat up for long: a tap on a stale button is refused anyway.
    """

    def __init__(self, app: AppContext, client: MessageClient, pacing: Pacing) -> None:
        self._sent = SenderCache(app.database)
        self._client = client
        self._pacing = pacing
        # Each chat's last live message, cached so that a wizard's steps need no write to Redis.
        self._known: OrderedDict[int, tuple[int, str]] = OrderedDict()
        # Pending edits, by chat and message id. One without text only removes the buttons.
        self._due: OrderedDict[int, dict[int, Rewrite]] = OrderedDict()

    async def keep_refused_edit(self, message: ChatMessage, message_id: int) -> None:
        """Save an edit that a group refused, to retry once the group accepts a write again."""
        self._due.get(message.chat, {}).pop(message_id, None)
        edit = Rewrite(message.chat, message.text, message.keyboard)
        await retry_redis(partial(self._sent.keep_refused_edit, edit, message_id))

    async def follow_up(self, message: Post, message_id: int, *, is_new: bool) -> bool:
        """Record a delivered message. True if it is an edit that must be resent to be seen."""
        chat = message.chat
        await self._note_written(chat, message_id)
        is_news = message.live and self._known.get(chat) != (message_id, message.live)
        if not (is_news or message.retires or message.must_be_seen or (is_new and chat > 0)):
            return False
        note = partial(self._sent.note, is_new=is_new, live=message.live, retires=message.retires)
        newest, retired = await retry_redis(partial(note, chat, message_id))
        _keep(self._known, chat, (message_id, message.live))
        if retired:
            _add(self._due, chat, dict.fromkeys(retired, Rewrite(chat, "")))
        # Without a resend, the chat's last message would be outdated, or a card without buttons.
        return message_id < newest and (message.must_be_seen or newest in retired)

    async def catch_up(self, chat: int, ticket: Ticket, must_yield: Callable[[], bool]) -> None:
        """Make a chat's pending edits. Queued messages go first, so stop once `must_yield()`."""
        while self._due.get(chat):
            if not must_yield():
                await self._pacing.wait_for_chat(chat)
            if must_yield():
                return
            if due := self._due.get(chat):
                message_id = next(iter(due))
                await self._edit(due.pop(message_id), message_id, ticket)
        self._due.pop(chat, None)

    async def rewrite(self, message: Rewrite, ticket: Ticket) -> list[int]:
        """Apply a `Rewrite`, and return the ids of the messages that it targeted."""
        self._known.pop(message.chat, None)
        note = partial(self._sent.note, message.chat)
        retired = (await retry_redis(partial(note, 0, retires=message.retires))).retired
        for each in retired:
            if message.live:
                await retry_redis(partial(note, each, live=message.live))
            await self._edit(message, each, ticket)
        return retired

    async def _edit(self, message: Rewrite, message_id: int, ticket: Ticket) -> None:
        for _ in range(TRIES):
            await self._pacing.wait_for_turn(message.chat, is_edit=True, ticket=ticket)
            try:
                if message.text:
                    await self._client.edit(message, message_id, TIMEOUT_SECONDS)
                else:
                    await self._client.remove_buttons(message.chat, message_id, TIMEOUT_SECONDS)
            except RetryAfter as error:
                self._pacing.hold_back(message.chat, seconds_asked(error))
            except TelegramError as error:
                log.debug("An old message in chat %s stays as it is: %s", message.chat, error)
                if message.chat < 0 and meaning_of(error, message.chat) is Meaning.CHAT_IS_SHUT:
                    self._pacing.not_written(message.chat)
                    await self.keep_refused_edit(message, message_id)
                elif message.chat < 0 and not is_retryable(error):
                    await retry_redis(
                        partial(self._sent.drop_refused_edit, message.chat, message_id)
                    )
                if not is_retryable(error):
                    return
            else:
                self._pacing.written(message.chat)
                await self._note_written(message.chat, message_id)
                return

    async def _note_written(self, chat: int, message_id: int) -> None:
        if chat < 0 and (
            owed := await retry_redis(partial(self._sent.drop_refused_edit, chat, message_id))
        ):
            _add(self._due, chat, owed)
        self._due.get(chat, {}).pop(message_id, None)


def _add(edits: OrderedDict[int, dict[int, Rewrite]], chat: int, more: dict[int, Rewrite]) -> None:
    _keep(edits, chat, dict([*(edits.get(chat, {}) | more).items()][-MOST_LIVE:]))


def _keep(latest: OrderedDict[int, T], chat: int, value: T) -> None:
    latest.pop(chat, None)
    latest[chat] = value
    if len(latest) > MAX_KNOWN:
        latest.popitem(last=False)
