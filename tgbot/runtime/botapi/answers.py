"""Answering taps (callback queries), which stops the button's spinner, and inline queries."""

import asyncio
import logging

from telegram.error import RetryAfter, TelegramError

from tgbot.chat.context import Answer
from tgbot.runtime.botapi.client import BotApi, is_retryable, seconds_asked

PAUSES = (0.2, 1, 3)

log = logging.getLogger(__name__)


class Answers:
    """Sends answers in the background, so that no chat waits. Gives up after a few tries."""

    def __init__(self, api: BotApi) -> None:
        self._api = api
        self.under_way: set[asyncio.Task[None]] = set()

    def give(self, query_id: str, answer: Answer) -> None:
        task = asyncio.create_task(self.give_now(query_id, answer))
        self.under_way.add(task)
        task.add_done_callback(self.under_way.discard)

    async def give_now(self, query_id: str, answer: Answer) -> None:
        for pause in PAUSES:
            try:
                await self._call(query_id, answer)
            except TelegramError as error:
                log.debug("A query could not be answered: %s", error)
                if not is_retryable(error):
                    return
                await asyncio.sleep(
                    seconds_asked(error) if isinstance(error, RetryAfter) else pause
                )
            else:
                return

    async def _call(self, query_id: str, answer: Answer) -> None:
        if answer.results is None:
            await self._api.call(
                "answerCallbackQuery",
                callback_query_id=query_id,
                text=answer.text,
                show_alert=answer.show_alert,
                url=answer.url,
            )
            return
        await self._api.call(
            "answerInlineQuery",
            inline_query_id=query_id,
            results=answer.results,
            button=answer.start_button,
            # By default Telegram would show one user's results to others, and for minutes.
            is_personal=True,
            cache_time=0,
        )
