"""The playground's page, and the requests that it makes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from aiohttp import web
from msgspec import Struct

from tgbot.playground.content import MAX_TEXT, utf16_length
from tgbot.playground.state import Chat
from tgbot.playground.world import World

STATIC = Path(__file__).parent / "static"
PLAYERS = {101: "سارا", 102: "علی", 103: "مریم", 104: "Reza"}
GROUP_ID = -1001
MESSAGES_SHOWN = 100
MAX_JUMP_SECONDS = 30 * 24 * 3600
WAIT_SECONDS = 15

_OWN_NAMES = ("127.0.0.1", "localhost", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

B = TypeVar("B")


class Written(Struct):
    user: int
    chat: int
    text: str


class Tapped(Struct):
    user: int
    chat: int
    message: int
    data: str


class Opened(Struct):
    user: int
    url: str


class Jump(Struct):
    seconds: int


@web.middleware
async def same_origin_only(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Any site that the user visits can aim requests at loopback, directly or by rebinding DNS."""
    own_origin = f"http://{request.host}"
    local = request.get_extra_info("sockname", ("",))[0]
    is_navigation = (
        request.path == "/" and request.headers.get("Sec-Fetch-Dest", "document") == "document"
    )
    foreign_site = request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
    if (
        request.url.host not in (*_OWN_NAMES, local)
        or request.headers.get("Origin", own_origin) != own_origin
        or (foreign_site and not is_navigation)
    ):
        raise web.HTTPForbidden(text="The playground answers only its own page.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response


def populate(world: World) -> None:
    """Four friends in a group, to which one of them has just added the bot."""
    people = [world.add_person(user_id, name) for user_id, name in PLAYERS.items()]
    world.set_bot_status(world.add_group(GROUP_ID, "دورهمی", people), people[0], "member")


class Page:
    def __init__(
        self,
        world: World,
        jump: Callable[[int], Awaitable[None]],
        fonts: Path,
        *,
        keeps_games: bool,
    ) -> None:
        self._world = world
        self._jump = jump
        self._fonts = fonts
        self._keeps_games = keeps_games
        self._version = int(world.now() * 1000)
        self._changed = asyncio.Event()
        world.listeners.append(self._note_change)

    def routes(self) -> list[web.AbstractRouteDef]:
        return [
            web.get("/", self._index),
            web.static("/static", STATIC),
            web.static("/fonts", self._fonts),
            web.get("/photos/{file_id}", self._photo),
            web.get("/api/state", self._state),
            web.post("/api/write", self._write),
            web.post("/api/tap", self._tap),
            web.post("/api/open", self._open),
            web.post("/api/jump", self._jump_ahead),
        ]

    def _note_change(self, _: Chat | None = None) -> None:
        self._version += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def _index(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(STATIC / "index.html")

    async def _photo(self, request: web.Request) -> web.Response:
        if photo := self._world.state.photos.get(request.match_info["file_id"]):
            return web.Response(body=photo, content_type="image/jpeg")
        raise web.HTTPNotFound

    async def _state(self, request: web.Request) -> web.Response:
        """Everything on the page, once it differs from the version that the page has."""
        if request.query.get("version") == str(self._version):
            await _at_most(WAIT_SECONDS, self._changed)
        state = self._world.state
        return web.json_response(
            {
                "version": self._version,
                "now": self._world.now(),
                "keepsGames": self._keeps_games,
                "bot": self._world.bot | {"description": state.description},
                "commands": state.commands,
                "people": [
                    {"id": p.id, "name": p.name, "started": p.started}
                    for p in state.people.values()
                ],
                "group": state.chats[GROUP_ID].to_json(),
                "messages": {
                    c.id: list(c.messages.values())[-MESSAGES_SHOWN:] for c in state.chats.values()
                },
            }
        )

    async def _write(self, request: web.Request) -> web.Response:
        body = await _read(request, Written)
        if not body.text.strip() or utf16_length(body.text) > MAX_TEXT:
            raise web.HTTPBadRequest(text=f"A message holds 1 to {MAX_TEXT} characters.")
        self._world.write(
            _find(self._world.state.people, body.user), self._chat_of(body), body.text.strip()
        )
        return web.json_response({})

    async def _tap(self, request: web.Request) -> web.Response:
        body = await _read(request, Tapped)
        message = _find(self._chat_of(body).messages, body.message)
        query = self._world.tap(_find(self._world.state.people, body.user), message, body.data)
        await _at_most(WAIT_SECONDS, query.answered)
        return web.json_response(query.answer or {})

    async def _open(self, request: web.Request) -> web.Response:
        body = await _read(request, Opened)
        return web.json_response(
            {"opened": self._world.open_link(_find(self._world.state.people, body.user), body.url)}
        )

    async def _jump_ahead(self, request: web.Request) -> web.Response:
        body = await _read(request, Jump)
        if not 0 < body.seconds <= MAX_JUMP_SECONDS:
            raise web.HTTPBadRequest(text=f"The clock jumps 1 to {MAX_JUMP_SECONDS} seconds.")
        await self._jump(body.seconds)
        self._note_change()
        return web.json_response({})

    def _chat_of(self, body: Written | Tapped) -> Chat:
        if body.chat not in (GROUP_ID, body.user):
            raise web.HTTPNotFound(text="That chat is not this player's.")
        return _find(self._world.state.chats, body.chat)


async def _read(request: web.Request, shape: type[B]) -> B:
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except ValueError as error:
        raise web.HTTPBadRequest(text=str(error)) from None


def _find(things: dict[int, B], key: int) -> B:
    if key not in things:
        raise web.HTTPNotFound(text=f"There is no {key}.")
    return things[key]


async def _at_most(seconds: float, event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
