"""Serves the emulated Bot API over HTTP, with injectable faults."""

import asyncio
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from aiohttp import web

from tgbot.playground.content import Json
from tgbot.playground.errors import ApiError, bad_request, too_many_requests
from tgbot.playground.flood import FloodControl
from tgbot.playground.methods import Methods
from tgbot.playground.world import World

_TEXT_FIELDS = {
    "text",
    "caption",
    "photo",
    "url",
    "callback_query_id",
    "inline_query_id",
    "inline_message_id",
    "parse_mode",
    "description",
    "short_description",
    "secret_token",
}
SIT_OUT_SECONDS = 8
MAX_QUEUED = 310
"""The most calls that may be queued for one chat."""


class Unreachable(Exception):
    """A fault: the connection breaks before the call has any effect."""


class LostReply(Exception):
    """A fault: the call takes effect, but the connection breaks before the reply."""


class BlockPage(Exception):
    """A fault: a network filter answers with its own page instead of Telegram."""

    def __init__(self, status: int) -> None:
        self.status = status


class Stall(Exception):
    """A fault: the call takes effect only after a while, whether or not its caller still waits."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class RelayError(Exception):
    """A fault: a relay between the bot and Telegram answers with its own JSON."""

    def __init__(self, status: int, body: object) -> None:
        self.status = status
        self.body = body


@dataclass(frozen=True, slots=True)
class Relay:
    """The quirks of a relay script between the bot and Telegram."""

    always_200: bool = False
    drops_json: bool = False
    drops_forms: bool = False


@dataclass(slots=True)
class Call:
    method: str
    parameters: Json
    at: float
    result: Any = None
    error: Exception | None = None


class Emulator:
    def __init__(self, world: World, *, flood_control: bool = True) -> None:
        self.world = world
        self.methods = Methods(world, FloodControl() if flood_control else None)
        self.latency = 0.0
        self.relay = Relay()
        self.sits_out = SIT_OUT_SECONDS if flood_control else 0
        """A flood wait up to this long delays the call instead of returning a 429."""
        self._queues: dict[object, list[asyncio.Task[None]]] = {}
        self.fault: Callable[[Call], Exception | None] = lambda _: None
        """Run for every call. It may return an `ApiError` or one of the faults above, to inject."""
        self.observers: list[Callable[[Call], None]] = []

    def routes(self) -> list[web.RouteDef]:
        paths = "/bot{token}/{method}", "/{wrong_path:.+}/bot{token}/{method}"
        return [web.route(verb, path, self._serve) for verb in ("GET", "POST") for path in paths]

    async def _serve(self, request: web.Request) -> web.Response:
        if "wrong_path" in request.match_info:
            return self._failure(ApiError(404, "Not Found"))
        if request.match_info["token"] != self.world.token:
            return self._failure(ApiError(401, "Unauthorized"))
        is_json = request.content_type == "application/json"
        is_dropped = self.relay.drops_json if is_json else self.relay.drops_forms
        parameters = {} if is_dropped else await _parameters(request)
        call = await self.take(request.match_info["method"], parameters)
        if isinstance(call.error, ApiError):
            return self._failure(call.error)
        if isinstance(call.error, RelayError):
            return web.json_response(call.error.body, status=call.error.status)
        if isinstance(call.error, BlockPage):
            return web.Response(status=call.error.status, text="<html>Blocked</html>")
        if call.error and request.transport:
            request.transport.abort()
        return web.Response(
            body=msgspec.json.encode({"ok": True, "result": call.result}),
            content_type="application/json",
        )

    async def take(self, method: str, parameters: Json) -> Call:
        """Carry out a call. Its result or its error is in what is returned."""
        call = Call(method, parameters, self.world.now())
        if self.latency and call.method != "getUpdates":
            await asyncio.sleep(self.latency)
        call.error = self.fault(call)
        stall, chat = 0.0, parameters.get("chat_id")
        if isinstance(call.error, Stall):
            stall, call.error = call.error.seconds, None
        if stall or (chat and (self.sits_out or chat in self._queues)):
            await self._queue_up(call, chat or object(), stall)
        else:
            await self._settle(call)
        return call

    async def _queue_up(self, call: Call, chat: object, stall: float) -> None:
        """Run a chat's calls in order. A queued call runs even if its caller disconnects."""
        queue = self._queues.setdefault(chat, [])
        if len(queue) >= MAX_QUEUED:
            call.error = too_many_requests(SIT_OUT_SECONDS)
            return await self._settle(call)

        async def in_turn(earlier: list[asyncio.Task[None]]) -> None:
            try:
                await asyncio.gather(asyncio.sleep(stall), *earlier, return_exceptions=True)
                await self._settle(call)
            finally:
                queue.pop(0)
                if not queue:
                    del self._queues[chat]

        queue.append(asyncio.create_task(in_turn(queue[-1:])))
        return await asyncio.shield(queue[-1])

    async def _settle(self, call: Call) -> None:
        if call.error is None or isinstance(call.error, LostReply):
            try:
                call.result = await self._perform_patiently(call)
            except ApiError as error:
                call.error = call.error or error
        for observer in self.observers:
            observer(call)

    async def _perform_patiently(self, call: Call) -> Any:
        patience = self.sits_out
        while True:
            try:
                return await self._perform(call)
            except ApiError as error:
                wait = error.parameters.get("retry_after", 0)
                if not 0 < wait <= patience:
                    raise
            patience -= wait
            await asyncio.sleep(wait)

    async def _perform(self, call: Call) -> Any:
        method = self.methods.by_name.get(call.method.lower())
        if method is None:
            raise ApiError(404, "Not Found")
        try:
            result = method(call.parameters)
        except KeyError as missing:
            raise bad_request(f"{missing.args[0]} is empty") from None
        return await result if inspect.isawaitable(result) else result

    def _failure(self, error: ApiError) -> web.Response:
        status = 200 if self.relay.always_200 else error.status
        return web.json_response(error.reply(), status=status)


async def _parameters(request: web.Request) -> Json:
    if request.content_type == "application/json":
        return msgspec.json.decode(await request.read(), type=dict)
    parameters: Json = {}
    for name, value in (*request.query.items(), *(await request.post()).items()):
        if isinstance(value, web.FileField):
            with value.file as file:
                parameters[name] = file.read()
        else:
            parameters[name] = form_value(name, value)
    return parameters


def form_value(name: str, value: str | bytes | bytearray) -> Any:
    """In a form, every field but a text is JSON."""
    is_text = name in _TEXT_FIELDS or (name == "chat_id" and value[:1] == "@")
    return value if is_text else msgspec.json.decode(value)
