"""Calls to the Bot API."""

import asyncio
import logging
import time
import warnings
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from telegram import Update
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

from tgbot.chat.commands import Command, Where, command_menu
from tgbot.chat.context import App
from tgbot.config.settings import Settings, SettingsError
from tgbot.runtime.botapi.transport import TIMEOUT_SECONDS, Transport
from tgbot.runtime.botapi.updates import UpdateReader
from tgbot.runtime.retries import log_now_and_then, pauses
from tgbot.ui.language import language

LONGEST_PAUSE = 5
DOUBT_SECONDS, FIRST_DOUBT_SECONDS = 30, 2
"""How long to retry a rejected token: if it has worked before, and if it never has."""
_PLAIN = (str, int, float, list, tuple, dict)

log = logging.getLogger(__name__)


class TokenRejected(SettingsError):
    def __init__(self) -> None:
        super().__init__("Telegram rejected BOT_TOKEN. Copy it again from @BotFather.")


class WrongAddress(SettingsError):
    def __init__(self) -> None:
        super().__init__("BOT_API_URL answers 404. Give the address that stands before /bot.")


class Outage:
    """Backs off during one run of failed calls, and raises once a setting must be the cause."""

    def __init__(self, *, has_worked: bool = True) -> None:
        self._has_worked = has_worked
        self._pauses = pauses(LONGEST_PAUSE)
        self._doubted_since: float | None = None

    async def wait_out(self, error: TelegramError) -> None:
        is_wrong_address = isinstance(error, EndPointNotFound) and not self._has_worked
        if rejects_token(error) or is_wrong_address:
            self._doubted_since = self._doubted_since or time.monotonic()
            timeout_seconds = DOUBT_SECONDS if self._has_worked else FIRST_DOUBT_SECONDS
            if time.monotonic() - self._doubted_since >= timeout_seconds:
                raise (WrongAddress if is_wrong_address else TokenRejected) from None
            if not self._has_worked:  # Log nothing: a bad setting gets one error line, above.
                await asyncio.sleep(next(self._pauses))
                return
        else:
            self._doubted_since = None
        await pause_after(error, next(self._pauses))


class BotApi:
    """The connection to Telegram. Open or connect it first. `call` raises rather than retries."""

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
        self._updates = UpdateReader(self.bot)
        # The library advises against three things that are done here on purpose.
        warnings.filterwarnings("ignore", "Please use 'Bot.")
        warnings.filterwarnings("ignore", ".*of type `InaccessibleMessage`")
        warnings.filterwarnings("ignore", ".*retry_after", PTBDeprecationWarning)

    async def call(
        self, method: str, *, timeout_seconds: float = TIMEOUT_SECONDS, **parameters: Any
    ) -> Any:
        """Call a method and return plain JSON: building the library's objects is costly."""
        fields = _form_fields(parameters)
        if fields is None:
            return await self.bot.do_api_request(method, parameters, read_timeout=timeout_seconds)
        return await self._transport.post_fields(
            f"{self.bot.base_url}/{method}", fields, timeout_seconds
        )

    def read_update(self, stored: dict[str, Any]) -> Update:
        return self._updates.read(stored)

    async def open(self) -> None:
        """Allow `call` without waiting for Telegram, as `connect` does."""
        await self._transport.initialize()

    async def connect(self, *, has_worked: bool) -> None:
        """Fetch the bot's own account, waiting for as long as Telegram cannot be reached."""
        outage = Outage(has_worked=has_worked)
        while True:
            try:
                return await self.bot.initialize()
            except TelegramError as error:
                await outage.wait_out(error)

    async def publish_menus(self, commands: Sequence[Command]) -> None:
        """Set the command menus and the descriptions.

        They are in Persian for every client, since many Persian speakers run Telegram in English.
        """
        t = language("fa")
        calls: list[tuple[str, dict[str, Any]]] = [
            (
                "setMyCommands",
                {
                    "commands": command_menu(t, commands, Where.PRIVATE),
                    "scope": {"type": "all_private_chats"},
                },
            ),
            (
                "setMyCommands",
                {
                    "commands": command_menu(t, commands, Where.GROUP),
                    "scope": {"type": "all_group_chats"},
                },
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
                    await pause_after(error, pause)
                    continue
                break

    async def close(self) -> None:
        await self._transport.shutdown()


def seconds_asked(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def is_retryable(error: TelegramError) -> bool:
    """Whether a retry can help. A 400 cannot, though the library makes it a `NetworkError`."""
    passing = NetworkError | RetryAfter | InvalidToken
    return isinstance(error, passing) and not isinstance(error, BadRequest)


def rejects_token(error: TelegramError) -> bool:
    """Whether the error is a 401, which the library's own calls can report as an unknown method."""
    if isinstance(error, EndPointNotFound):
        return "unauthorized" in str(error.__cause__).lower()
    return isinstance(error, InvalidToken)


async def pause_after(error: TelegramError, pause: float) -> None:
    # The library's own error for a 401 quotes the token.
    log_now_and_then(
        "Telegram is not available", InvalidToken("401") if rejects_token(error) else error
    )
    await asyncio.sleep(seconds_asked(error) if isinstance(error, RetryAfter) else pause)


def _form_fields(parameters: dict[str, Any]) -> dict[str, str] | None:
    """The parameters as form fields, or None if one, such as a file, needs the library."""
    given = {name: value for name, value in parameters.items() if value is not None}
    if not all(isinstance(value, _PLAIN) for value in given.values()):
        return None
    try:
        return {
            name: value if isinstance(value, str) else msgspec.json.encode(value).decode()
            for name, value in given.items()
        }
    except TypeError:
        return None
