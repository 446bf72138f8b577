"""The Bot API over HTTP, with faults to order."""

import asyncio
import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from aiohttp import web

from tgbot.playground.content import Json
from tgbot.playground.errors import ApiError, bad_request
from tgbot.playground.flood import FloodControl
from tgbot.playground.methods import Methods
from tgbot.playground.world import World

_TEXT_FIELDS = {
    "text",
    "caption",
    "photo",
    "url",
    "callback_query_id",
    "parse_mode",
    "description",
    "short_description",
    "secret_token",
}


class Unreachable(Exception):
    """A fault: the connection breaks before the call has any effect."""


class LostReply(Exception):
    """A fault: the call takes effect, but the connection breaks before the reply."""


class BlockPage(Exception):
    """A fault: a filter on the way answers in Telegram's place."""

    def __init__(self, status: int) -> None:
        self.status = status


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
        self.fault: Callable[[Call], Exception | None] = lambda _: None
        """Asked about every call. May return an ApiError or one of the faults above."""
        self.observers: list[Callable[[Call], None]] = []

    def routes(self) -> list[web.RouteDef]:
        return [web.route(verb, "/bot{token}/{method}", self._serve) for verb in ("GET", "POST")]

    async def _serve(self, request: web.Request) -> web.Response:
        if request.match_info["token"] != self.world.token:
            return _failure(ApiError(401, "Unauthorized"))
        call = Call(request.match_info["method"], await _parameters(request), self.world.now())
        if self.latency and call.method != "getUpdates":
            await asyncio.sleep(self.latency)
        call.error = self.fault(call)
        if call.error is None or isinstance(call.error, LostReply):
            try:
                call.result = await self._perform(call)
            except ApiError as error:
                call.error = call.error or error
        for observer in self.observers:
            observer(call)
        if isinstance(call.error, ApiError):
            return _failure(call.error)
        if isinstance(call.error, BlockPage):
            return web.Response(status=call.error.status, text="<html>Blocked</html>")
        if call.error and request.transport:
            request.transport.abort()
        return web.Response(
            body=msgspec.json.encode({"ok": True, "result": call.result}),
            content_type="application/json",
        )

    async def _perform(self, call: Call) -> Any:
        method = self.methods.by_name.get(call.method.lower())
        if method is None:
            raise ApiError(404, "Not Found")
        try:
            result = method(call.parameters)
        except KeyError as missing:
            raise bad_request(f"{missing.args[0]} is empty") from None
        return await result if inspect.isawaitable(result) else result


def _failure(error: ApiError) -> web.Response:
    return web.json_response(error.reply(), status=error.status)


async def _parameters(request: web.Request) -> Json:
    if request.content_type == "application/json":
        return msgspec.json.decode(await request.read(), type=dict)
    parameters: Json = {}
    for name, value in (*request.query.items(), *(await request.post()).items()):
        if isinstance(value, web.FileField):
            with value.file as file:
                parameters[name] = file.read()
        else:
            parameters[name] = value if name in _TEXT_FIELDS else json.loads(value)
    return parameters
