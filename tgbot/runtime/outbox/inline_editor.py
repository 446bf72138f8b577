"""Editing an inline message, which is in a chat that the bot does not know."""

import logging
from collections.abc import Callable
from zlib import crc32

from telegram.error import RetryAfter, TelegramError

from tgbot.runtime.app_context import AppContext
from tgbot.runtime.botapi.client import is_retryable, seconds_asked
from tgbot.runtime.outbox.message_client import MessageClient
from tgbot.runtime.pacing.scheduler import Pacing
from tgbot.runtime.pacing.slots import Ticket
from tgbot.runtime.retries import log_now_and_then, pauses
from tgbot.store.queues.messages import InlineEdit

LONGEST_PAUSE = 10
REFUSALS_BELIEVED = 3
"""Refusals before giving up. One is not enough, since a failing relay can imitate Telegram."""
_BELOW_EVERY_CHAT = -(2**53)

log = logging.getLogger(__name__)


class InlineEditor:
    """Carries out `InlineEdit`s. The message may be in a group, so a group's rate limit applies."""

    def __init__(self, app: AppContext, client: MessageClient, pacing: Pacing) -> None:
        self._clock = app.clock
        self._client = client
        self._pacing = pacing

    async def edit(
        self, message: InlineEdit, ticket: Ticket, is_overtaken: Callable[[], bool]
    ) -> str:
        """Returns the outcome, as the metrics name it."""
        chat, waits, refusals = (
            _BELOW_EVERY_CHAT - crc32(message.inline.encode()),
            pauses(LONGEST_PAUSE),
            0,
        )
        while refusals < REFUSALS_BELIEVED:
            await self._pacing.wait_for_chat(chat)
            if is_overtaken():
                return "replaced"
            await self._pacing.wait_for_turn(chat, is_edit=True, ticket=ticket)
            try:
                await self._client.edit_inline(message)
            except RetryAfter as error:
                self._pacing.hold_back(chat, seconds_asked(error))
            except TelegramError as error:
                self._pacing.not_written(chat)
                if is_retryable(error):
                    log_now_and_then("An inline message could not be edited", error)
                else:
                    log.debug("An inline message stays as it is: %s", error)
                    refusals += 1
                await self._clock.sleep(next(waits))
            else:
                self._pacing.written(chat)
                return "sent"
        return "undeliverable"
