"""aiohttp behind python-telegram-bot, at a quarter of the CPU of its default client."""

import json
import ssl
from typing import Any, NamedTuple, cast

import aiohttp
import certifi
import msgspec
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

TIMEOUT_SECONDS = 10
UPLOAD_TIMEOUT_SECONDS = 30
MAX_CONNECTIONS = 512


class _PlainData(NamedTuple):
    """All that `do_request` reads of a `RequestData` without files."""

    parameters: dict[str, Any]
    contains_files: bool = False


class Transport(BaseRequest):
    def __init__(self, proxy_url: str = "") -> None:
        self._proxy_url = proxy_url
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        if self._session:
            return
        tls = ssl.create_default_context()
        tls.load_verify_locations(certifi.where())
        connector: aiohttp.BaseConnector
        if self._proxy_url.startswith("socks"):
            # The proxy looks names up: where Telegram is filtered, local DNS lies about it.
            url = self._proxy_url.replace("socks5h:", "socks5:", 1)
            connector, proxy = (
                ProxyConnector.from_url(url, rdns=True, ssl=tls, limit=MAX_CONNECTIONS),
                None,
            )
        else:
            connector, proxy = (
                aiohttp.TCPConnector(ssl=tls, limit=MAX_CONNECTIONS),
                self._proxy_url or None,
            )
        self._session = aiohttp.ClientSession(
            connector=connector, proxy=proxy, cookie_jar=aiohttp.DummyCookieJar()
        )

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        try:
            return msgspec.json.decode(payload, type=dict)
        except ValueError:
            # One broken character in one update must not keep all the others from being stored.
            lenient = json.dumps(BaseRequest.parse_json_payload(payload), ensure_ascii=False)
            return msgspec.json.decode(lenient.encode(errors="replace"), type=dict)

    async def post_json(self, url: str, parameters: dict[str, Any], seconds: float) -> Any:
        return await self.post(url, cast(RequestData, _PlainData(parameters)), seconds)

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session is not None
        body: aiohttp.Payload
        if request_data and request_data.contains_files:
            body, seconds = _form(request_data)(), float(UPLOAD_TIMEOUT_SECONDS)
        else:
            content = msgspec.json.encode(request_data.parameters if request_data else {})
            body = aiohttp.BytesPayload(content, content_type="application/json")
            seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT_SECONDS
        try:
            async with self._session.request(
                method,
                url,
                data=body,
                timeout=aiohttp.ClientTimeout(seconds),
                allow_redirects=False,
            ) as response:
                status, reply = response.status, await response.read()
        except (TimeoutError, ProxyTimeoutError):
            raise TimedOut from None
        except (aiohttp.ClientError, ProxyError, ProxyConnectionError, OSError) as error:
            # Only the kind of error: its text may hold the address, and so the token.
            raise NetworkError(type(error).__name__) from None
        # A filter's 403 page does not mean that a user blocked us, nor its 404 a wrong token.
        if not (reply.lstrip().startswith(b"{") and b'"ok"' in reply):
            raise NetworkError(f"something other than the Bot API answered, with status {status}")
        return status, reply


def _form(request_data: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request_data.json_parameters)
    for name, (filename, content, content_type) in request_data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=content_type)
    return form
