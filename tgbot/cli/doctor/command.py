"""`tgbot doctor`: check a set-up, and say how to fix what is wrong."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from telegram.error import BadRequest, EndPointNotFound, Forbidden, TelegramError
from yarl import URL

from tgbot.cli.doctor.chat_checks import ChatChecks
from tgbot.cli.doctor.findings import FAIL, OK, WARN, Finding
from tgbot.cli.doctor.owner_checks import owner_findings
from tgbot.cli.doctor.redis_checks import redis_findings
from tgbot.config.settings import Settings
from tgbot.runtime.botapi.client import BotApi, rejects_token
from tgbot.runtime.botapi.responses import ParametersDropped
from tgbot.runtime.inbox.receiver import WebhookRefused, set_webhook
from tgbot.runtime.logs import describe, redact

PROXY_TIMEOUT_SECONDS = 5


async def doctor(settings: Settings, chat: int | None = None) -> int:
    failed = False
    for checks in (_telegram(settings, chat), redis_findings(settings), owner_findings(settings)):
        async for verdict, subject, detail, fix in checks:
            failed |= verdict == FAIL
            line = f"{verdict:<4}  {subject}: {detail}" + (f"\n      Fix: {fix}" if fix else "")
            print(redact(line, settings.secrets), flush=True)
    return int(failed)


async def _telegram(settings: Settings, chat: int | None) -> AsyncIterator[Finding]:
    if not settings.bot_token:
        yield Finding(
            FAIL,
            "token",
            "BOT_TOKEN is not set",
            "Send /newbot to @BotFather, and put the token in .env as BOT_TOKEN.",
        )
        return
    if settings.proxy_url:
        yield await _proxy(settings.proxy_url)
    api = BotApi(settings)
    try:
        await _introduce(api)
        webhook = await api.call("getWebhookInfo")
        # Any answer shows that parameters arrive. If they are lost, `ParametersDropped` is raised.
        with suppress(BadRequest, Forbidden, EndPointNotFound):
            await api.call("getChatMember", chat_id=api.bot.id, user_id=api.bot.id)
    except TelegramError as error:
        yield _why_no_answer(error)
    else:
        yield Finding(OK, "route", "the Bot API answers")
        yield Finding(OK, "token", f"it belongs to @{api.bot.username}")
        if api.bot.can_join_groups:
            yield Finding(OK, "groups", "the bot may be added to groups")
        else:
            yield Finding(
                FAIL,
                "groups",
                "the bot may not be added to groups",
                "Send /setjoingroups to @BotFather and choose Enable.",
            )
        yield _inline_mode(is_on=api.bot.supports_inline_queries)
        is_unset = settings.webhook_url and not webhook.get("url")
        yield await _try_webhook(api, settings) if is_unset else _webhook(settings, webhook)
        if chat is not None:
            async for finding in ChatChecks(api, chat).run():
                yield finding
    finally:
        await api.close()


async def _introduce(api: BotApi) -> None:
    try:
        await api.bot.initialize()
    except TelegramError as error:
        if not rejects_token(error):
            raise
        await asyncio.sleep(1)  # A 401 can be temporary.
        await api.bot.initialize()


def _inline_mode(*, is_on: bool) -> Finding:
    if is_on:
        return Finding(OK, "inline", "inline mode is on")
    trouble = "inline mode is off, so nobody can send a challenge card"
    return Finding(
        WARN, "inline", trouble, "Send /setinline to @BotFather, and give any placeholder."
    )


def _why_no_answer(error: TelegramError) -> Finding:
    if rejects_token(error):
        fix = "Copy BOT_TOKEN again from @BotFather, under /mybots."
        return Finding(FAIL, "token", "the Bot API answers, but rejects it", fix)
    if isinstance(error, EndPointNotFound):
        fix = "Set BOT_API_URL to the address that stands before /bot<token>."
        return Finding(FAIL, "route", "BOT_API_URL answers 404", fix)
    if isinstance(error, ParametersDropped):
        fix = "Make the relay at BOT_API_URL pass on the body of a POST."
        return Finding(FAIL, "route", "calls arrive without their parameters", fix)
    fix = "Check the network and BOT_API_URL. Where Telegram is filtered, set PROXY_URL."
    return Finding(FAIL, "route", f"the Bot API cannot be reached ({describe(error)})", fix)


async def _proxy(url: str) -> Finding:
    parts = URL(url)
    try:
        async with asyncio.timeout(PROXY_TIMEOUT_SECONDS):
            _, writer = await asyncio.open_connection(parts.host, parts.port)
    except OSError as error:
        return Finding(
            FAIL,
            "proxy",
            f"it does not accept connections ({describe(error)})",
            "Start the proxy, or correct PROXY_URL.",
        )
    writer.close()
    return Finding(OK, "proxy", "it accepts connections")


async def _try_webhook(api: BotApi, settings: Settings) -> Finding:
    """Set the webhook and delete it, to see if Telegram accepts the URL. No update is lost."""
    try:
        await set_webhook(api, settings)
    except WebhookRefused as error:
        fix = "Use a public https:// address, on port 443, 80, 88 or 8443."
        return Finding(FAIL, "webhook", str(error), fix)
    except TelegramError as error:
        return Finding(FAIL, "webhook", f"it could not be tried ({describe(error)})", "Try again.")
    try:
        await api.call("deleteWebhook")
    except TelegramError:
        return Finding(WARN, "webhook", "Telegram accepts WEBHOOK_URL, and it stays set")
    return Finding(OK, "webhook", "Telegram accepts WEBHOOK_URL; `tgbot run` sets it")


def _webhook(settings: Settings, info: dict[str, Any]) -> Finding:
    if info.get("url", "") != settings.webhook_url:
        untried = ", so WEBHOOK_URL was not tried" if settings.webhook_url else ""
        return Finding(
            WARN,
            "webhook",
            f"another webhook is set{untried}",
            "Stop any other program that uses this token; `tgbot run` then takes over.",
        )
    if not settings.webhook_url:
        return Finding(OK, "webhook", "none is set, as polling needs")
    if info.get("pending_update_count") and info.get("last_error_message"):
        fix = "Check that the bot runs, and that WEBHOOK_URL reaches it with a valid certificate."
        return Finding(
            FAIL, "webhook", f"Telegram cannot deliver ({info['last_error_message']})", fix
        )
    return Finding(OK, "webhook", "it is set, and nothing is failing")
