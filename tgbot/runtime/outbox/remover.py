"""Deleting the bot's own messages from a group, or editing those that cannot be deleted."""

import logging
from functools import partial

from telegram.error import BadRequest, ChatMigrated, RetryAfter, TelegramError

from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.client import is_retryable, seconds_asked
from tgbot.runtime.botapi.errors import Meaning, meaning_of
from tgbot.runtime.outbox.message_client import MessageClient
from tgbot.runtime.pacing.scheduler import Pacing
from tgbot.runtime.pacing.slots import Ticket
from tgbot.runtime.retries import retry_redis
from tgbot.store.queues.messages import Deletion, Removal
from tgbot.store.queues.sent import SenderCache

TIMEOUT_SECONDS = 5
QUICK_FAILURES = 2
"""After this many failed deletions, an edit is tried too: a relay may refuse every deletion."""

log = logging.getLogger(__name__)


class Remover:
    """Carries out `Deletion`s. It tries once, so that it never holds up a chat for long."""

    def __init__(self, app: AppContext, client: MessageClient, pacing: Pacing) -> None:
        self._sent = SenderCache(app.database)
        self._client = client
        self._pacing = pacing

    async def remove(self, message: Deletion, ticket: Ticket) -> int | None:
        """Returns the message's id if it is worth trying again later."""
        removal = message.removes
        message_id = await self._message_meant(message.chat, removal)
        if message_id is None:
            return None
        await self._pacing.wait_if_held_back(message.chat)
        try:
            await self._client.delete(message.chat, message_id, TIMEOUT_SECONDS)
        except RetryAfter as error:
            self._pacing.hold_back(message.chat, seconds_asked(error))
            return message_id
        except TelegramError as error:
            if _is_gone(error):
                return None
            log.debug("A message in chat %s was not deleted: %s", message.chat, error)
            is_for_good = "can't be deleted" in error.message.lower()
            if not (is_for_good or removal.failures >= QUICK_FAILURES):
                return message_id
            is_stripped = await self._strip(message, message_id, ticket)
            is_worth_more = (
                is_retryable(error) or meaning_of(error, message.chat) is Meaning.CHAT_IS_SHUT
            )
            return None if is_stripped and not is_worth_more else message_id
        return None

    async def _message_meant(self, chat: int, removal: Removal) -> int | None:
        if not removal.card:
            return removal.message
        card = await retry_redis(partial(self._sent.card, chat, removal.card))
        if removal.message is None:
            return card
        return None if card in (None, removal.message) else removal.message

    async def _strip(self, message: Deletion, message_id: int, ticket: Ticket) -> bool:
        await self._pacing.wait_for_turn(message.chat, is_edit=True, ticket=ticket)
        try:
            await self._client.edit(message, message_id, TIMEOUT_SECONDS)
        except TelegramError as error:
            if isinstance(error, RetryAfter):
                self._pacing.hold_back(message.chat, seconds_asked(error))
            return _is_gone(error)
        self._pacing.written(message.chat)
        return True


def _is_gone(error: TelegramError) -> bool:
    """Whether the error means that the message, or its whole chat, no longer exists."""
    is_not_found = isinstance(error, BadRequest) and "not found" in error.message.lower()
    return is_not_found or isinstance(error, ChatMigrated)
