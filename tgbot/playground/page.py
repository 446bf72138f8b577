"""The playground's web page, and the HTTP API behind it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from aiohttp import web
from msgspec import Struct

from tgbot.playground import inline
from tgbot.playground.content import MAX_TEXT, Json, utf16_length
from tgbot.playground.state import Chat
from tgbot.playground.world import World

STATIC = Path(__file__).parent / "static"
PLAYERS = {
    101: "سارا", 102: "علی", 103: "مریم", 104: "Reza",
    105: "نگار", 106: "کیان", 107: "پریسا", 108: "بهرام",
}  # fmt: skip
USERNAMES = {101: "sara", 102: "ali_r", 104: "reza", 105: "negar", 107: "parisa"}
GROUP_ID = -1001
ELSEWHERE_ID = -2002
"""A second group with the same people, but without the bot."""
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
    message: int = 0
    """The id of the message replied to, if any."""
    ephemeral: int = 0


class Tapped(Struct):
    user: int
    chat: int
    message: int
    data: str
    ephemeral: int = 0


class Deleted(Struct):
    user: int
    chat: int
    message: int
    ephemeral: int = 0


class InlineQuery(Struct):
    user: int
    chat: int
    result: str = ""
    """The id of the result to send, once one is picked."""


class Opened(Struct):
    user: int
    url: str


class Jump(Struct):
    seconds: int


@web.middleware
async def same_origin_only(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Refuse other sites' requests. Any page can reach loopback, directly or by DNS rebinding."""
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
    """Create eight users and their groups, and add the bot to one. Existing state is kept."""
    state = world.state
    people = [state.people.get(id_) or world.add_person(id_, name) for id_, name in PLAYERS.items()]
    if GROUP_ID not in state.chats:
        world.set_bot_status(world.add_group(GROUP_ID, "دورهمی", people), people[0], "member")
    if ELSEWHERE_ID not in state.chats:
        world.add_group(ELSEWHERE_ID, "گپ بدون ربات", people, "group")
    for person in people:
        person.username = USERNAMES.get(person.id, "")
        state.chats[GROUP_ID].members.setdefault(person.id, "member")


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
            web.post("/api/delete", self._delete),
            web.post("/api/inline", self._inline),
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
        """Long poll: return the page's whole state once it differs from the page's version."""
        if request.query.get("version") == str(self._version):
            await _at_most(WAIT_SECONDS, self._changed)
        state = self._world.state
        group = state.chats[GROUP_ID]
        return web.json_response(
            {
                "version": self._version,
                "now": self._world.now(),
                "keepsGames": self._keeps_games,
                "bot": self._world.bot | {"description": state.description},
                "commands": state.commands,
                "people": [
                    {"id": p.id, "name": p.name, "username": p.username, "started": p.started}
                    for p in state.people.values()
                ],
                "group": group.to_json(),
                "elsewhere": state.chats[ELSEWHERE_ID].to_json(),
                "members": group.members,
                "ephemeral": msgspec.to_builtins(group.ephemeral),
                "keptFromBot": group.kept_from_bot,
                "messages": {
                    c.id: list(c.messages.values())[-MESSAGES_SHOWN:] for c in state.chats.values()
                },
            }
        )

    async def _write(self, request: web.Request) -> web.Response:
        body = await _read(request, Written)
        if not body.text.strip() or utf16_length(body.text) > MAX_TEXT:
            raise web.HTTPBadRequest(text=f"A message holds 1 to {MAX_TEXT} characters.")
        person = _find(self._world.state.people, body.user)
        if body.message or body.ephemeral:
            self._world.reply(person, self._message_of(body), body.text.strip())
        else:
            self._world.write(person, self._chat_of(body), body.text.strip())
        return web.json_response({})

    async def _tap(self, request: web.Request) -> web.Response:
        body = await _read(request, Tapped)
        message = self._message_of(body)
        query = self._world.tap(_find(self._world.state.people, body.user), message, body.data)
        await _at_most(WAIT_SECONDS, query.answered)
        return web.json_response(query.answer or {})

    async def _delete(self, request: web.Request) -> web.Response:
        body = await _read(request, Deleted)
        chat, message = self._chat_of(body), self._message_of(body)
        is_own = body.ephemeral or body.user in (chat.id, message["from"]["id"])
        if not (is_own or chat.members.get(body.user) == "creator"):
            raise web.HTTPForbidden(text="Only the group's owner deletes the messages of others.")
        self._world.delete(chat, message)
        return web.json_response({})

    async def _inline(self, request: web.Request) -> web.Response:
        body = await _read(request, InlineQuery)
        person, chat = _find(self._world.state.people, body.user), self._chat_of(body)
        query = inline.ask(self._world, person)
        await _at_most(WAIT_SECONDS, query.answered)
        answer = query.answer or {"results": []}
        for result in answer["results"]:
            if result["id"] == body.result:
                inline.send(self._world, person, chat, result)
        return web.json_response(answer)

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

    def _message_of(self, body: Written | Tapped | Deleted) -> Json:
        chat = self._chat_of(body)
        if not body.ephemeral:
            return _find(chat.messages, body.message)
        if found := chat.find_ephemeral(body.user, body.ephemeral):
            return found.message
        raise web.HTTPNotFound(text="That message has gone.")

    def _chat_of(self, body: Written | Tapped | Deleted | InlineQuery) -> Chat:
        if body.chat not in (GROUP_ID, ELSEWHERE_ID, body.user):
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
