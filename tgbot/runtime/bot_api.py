"""Calls to the Bot API."""

import asyncio
import logging
import warnings
from datetime import timedelta
from functools import lru_cache
from typing import Any

import msgspec
from telegram import CallbackQuery, MaybeInaccessibleMessage, Update, User
from telegram.error import (
    BadRequest,
    EndPointNotFound,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
)
from telegram.ext import Application
from telegram.warnings import PTBDeprecationWarning

from tgbot.conversations.visit import App
from tgbot.runtime.retries import complain, pauses
from tgbot.runtime.transport import TIMEOUT_SECONDS, Transport
from tgbot.screens.language import language
from tgbot.screens.pages import GROUP_COMMANDS, PRIVATE_COMMANDS, command_menu
from tgbot.settings import Settings

LONGEST_PAUSE = 5

log = logging.getLogger(__name__)


class TokenRejected(Exception):
    def __init__(self) -> None:
        super().__init__("Telegram rejected BOT_TOKEN. Copy it again from @BotFather.")


class BotApi:
    """The connection to Telegram. `connect` comes first; a call tries once, and raises."""

    def __init__(self, settings: Settings) -> None:
        self._transport = Transport(settings.proxy_url)
        self.application: App = (
            Application.builder()
            .token(settings.bot_token)
            .base_url(f"{settings.bot_api_url}/bot")
            .request(self._transport)
            .get_updates_request(self._transport)
            .updater(None)
            .job_queue(None)
            .build()
        )
        self.bot = self.application.bot
        self._read_message = lru_cache(maxsize=1024)(
            lambda stored: MaybeInaccessibleMessage.de_json(msgspec.json.decode(stored), self.bot)
        )
        # The library advises against three things that are done here on purpose.
        warnings.filterwarnings("ignore", "Please use 'Bot.")
        warnings.filterwarnings("ignore", ".*of type `InaccessibleMessage`")
        warnings.filterwarnings("ignore", ".*retry_after", PTBDeprecationWarning)

    async def call(
        self, method: str, *, patience: float = TIMEOUT_SECONDS, **parameters: Any
    ) -> Any:
        """Returns plain JSON: building the library's objects for every reply is costly."""
        return await self.bot.do_api_request(method, parameters, read_timeout=patience)

    async def post(
        self, method: str, *, patience: float = TIMEOUT_SECONDS, **parameters: Any
    ) -> Any:
        """Like `call`, for the frequent ones: plain JSON needs none of the library's converting."""
        given = {name: value for name, value in parameters.items() if value is not None}
        return await self._transport.post_json(f"{self.bot.base_url}/{method}", given, patience)

    def read_update(self, stored: dict[str, Any]) -> Update:
        query = stored.get("callback_query")
        if query is None:
            return Update.de_json(stored, self.bot)
        # A message is the library's costliest object, and a wizard's taps all come from one.
        message = self._read_message(msgspec.json.encode(query["message"]))
        sender = User.de_json(query["from"], self.bot)
        tap = CallbackQuery(query["id"], sender, query["chat_instance"], message, query.get("data"))
        return Update(stored["update_id"], callback_query=tap)

    async def connect(self) -> None:
        """Learn who we are, waiting for as long as Telegram cannot be reached."""
        for pause in pauses(LONGEST_PAUSE):
            try:
                await self.bot.initialize()
            except TelegramError as error:
                await wait_out(error, pause)
            else:
                return

    async def publish_menus(self) -> None:
        """Persian for every client, since many Persian speakers run Telegram in English."""
        t = language("fa")
        calls: list[tuple[str, dict[str, Any]]] = [
            (
                "setMyCommands",
                {
                    "commands": command_menu(t, PRIVATE_COMMANDS),
                    "scope": {"type": "all_private_chats"},
                },
            ),
            (
                "setMyCommands",
                {"commands": command_menu(t, GROUP_COMMANDS), "scope": {"type": "all_group_chats"}},
            ),
            ("setMyDescription", {"description": t("bot.description")}),
            ("setMyShortDescription", {"short_description": t("bot.short_description")}),
        ]
        for method, parameters in calls:
            for pause in pauses(300):
                try:
                    await self.call(method, **parameters)
                except (BadRequest, EndPointNotFound) as error:
                    log.warning("%s was refused: %s", method, error)
                except TelegramError as error:
                    await wait_out(error, pause)
                    continue
                break

    async def close(self) -> None:
        await self._transport.shutdown()


def seconds_asked(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def may_pass(error: TelegramError) -> bool:
    """Whether trying again can help. To the library, a 400 is a kind of network error."""
    return isinstance(error, NetworkError | RetryAfter) and not isinstance(error, BadRequest)


def rejects_token(error: TelegramError) -> bool:
    """Once the bot is running, the library reports a 401 and an unknown method as one error."""
    if isinstance(error, EndPointNotFound):
        return "unauthorized" in str(error.__cause__).lower()
    return isinstance(error, InvalidToken)


async def wait_out(error: TelegramError, pause: float) -> None:
    if rejects_token(error):
        raise TokenRejected from None
    complain("Telegram is not available", error)
    await asyncio.sleep(seconds_asked(error) if isinstance(error, RetryAfter) else pause)
