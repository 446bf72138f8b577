"""An aiohttp transport for python-telegram-bot, using a quarter of the default client's CPU."""

import ssl
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

import aiohttp
import certifi
import msgspec
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from tgbot.runtime.botapi.responses import result_of

TIMEOUT_SECONDS = 10
UPLOAD_TIMEOUT_SECONDS = 30
MAX_CONNECTIONS = 512
_NOT_CONNECTED = (
    aiohttp.ClientConnectorError,
    aiohttp.ConnectionTimeoutError,
    ProxyConnectionError,
    ProxyError,
    ProxyTimeoutError,
)


class NeverConnected(NetworkError):
    """The connection was never made, so, unlike with other failures, nothing can have been sent."""


class Transport(BaseRequest):
    """The HTTP client. Whichever way a call is made, its errors are those of `result_of`."""

    def __init__(self, proxy_url: str = "") -> None:
        self._proxy_url = proxy_url
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        if self._session:
            return
        tls = _tls()
        connector: aiohttp.BaseConnector
        if self._proxy_url.startswith("socks"):
            # The proxy resolves host names: where Telegram is filtered, local DNS answers wrongly.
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

    async def post_fields(self, url: str, fields: Mapping[str, str], seconds: float) -> Any:
        """Make a call and return its result as plain JSON, bypassing the library."""
        return result_of(_method_in(url), *await self.exchange(url, _encoded(fields), seconds))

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
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT_SECONDS
        if request_data and request_data.contains_files:
            body, seconds = _form(request_data)(), max(seconds, UPLOAD_TIMEOUT_SECONDS)
        else:
            body = _encoded(request_data.json_parameters if request_data else {})
        status, reply = await self.exchange(url, body, seconds)
        result = result_of(_method_in(url), status, reply)
        return 200, msgspec.json.encode({"ok": True, "result": result})

    async def exchange(self, url: str, body: aiohttp.Payload, seconds: float) -> tuple[int, bytes]:
        assert self._session is not None
        try:
            async with self._session.post(
                _parsed(url), data=body, timeout=_timeout(seconds), allow_redirects=False
            ) as response:
                return response.status, await response.read()
        except _NOT_CONNECTED as error:
            raise NeverConnected(type(error).__name__) from None
        except TimeoutError:
            raise TimedOut from None
        except (aiohttp.ClientError, OSError) as error:
            # Report only the error's type: its text may contain the URL, and so the token.
            raise NetworkError(type(error).__name__) from None


_parsed = lru_cache(maxsize=64)(URL)


@lru_cache(maxsize=16)
def _timeout(seconds: float) -> aiohttp.ClientTimeout:
    return aiohttp.ClientTimeout(seconds, connect=TIMEOUT_SECONDS)


def _method_in(url: str) -> str:
    return url.rpartition("/")[2]


def _encoded(fields: Mapping[str, str]) -> aiohttp.Payload:
    """Encode fields as a form, since some relays drop a JSON body.

    yarl is used because it quotes seven times as fast as urllib.
    """
    content = URL.build(query=fields).raw_query_string.encode()
    return aiohttp.BytesPayload(content, content_type="application/x-www-form-urlencoded")


def _form(request_data: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request_data.json_parameters)
    for name, (filename, content, content_type) in request_data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=content_type)
    return form


@cache
def _tls() -> ssl.SSLContext:
    """The TLS context. It is cached, since reading the certificates blocks the event loop."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
