import asyncio
import base64
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from tests.kit.redis_server import free_port


async def socks5_greeting(reader, writer):
    _, methods = await reader.readexactly(2)
    await reader.readexactly(methods)
    writer.write(b"\x05\x02")
    _, length = await reader.readexactly(2)
    user = await reader.readexactly(length)
    password = await reader.readexactly((await reader.readexactly(1))[0])
    writer.write(b"\x01\x00")
    *_, address_type, length = await reader.readexactly(5)
    assert address_type == 3, "the proxy must be given the name to look up"
    host = (await reader.readexactly(length + 2))[:-2].decode()
    writer.write(b"\x05\x00\x00\x01" + bytes(6))
    return host, user + b":" + password, b""


async def http_greeting(reader, _):
    head = await reader.readuntil(b"\r\n\r\n")
    login = head.partition(b"Proxy-Authorization: Basic ")[2].split()[0]
    return urlsplit(head.split()[1].decode()).hostname, base64.b64decode(login), head


async def pump(reader, writer):
    with suppress(OSError):
        while chunk := await reader.read(2**16):
            writer.write(chunk)
    writer.close()


@pytest.mark.parametrize(
    ("scheme", "greeting"), [("socks5", socks5_greeting), ("http", http_greeting)]
)
async def test_polling_sending_and_uploads_go_through_the_proxy(stage, scheme, greeting):
    emulator_port, seen = urlsplit(stage.settings.bot_api_url).port, set()

    async def relay(reader, writer):
        host, login, first_bytes = await greeting(reader, writer)
        seen.add((host, login))
        from_emulator, to_emulator = await asyncio.open_connection("127.0.0.1", emulator_port)
        to_emulator.write(first_bytes)
        await asyncio.gather(pump(reader, to_emulator), pump(from_emulator, writer))

    proxy = await asyncio.start_server(relay, "127.0.0.1", 0)
    address = f"{scheme}://me:p%40ss@127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
    # Nothing listens on this port: only the proxy knows the way.
    await stage.restart(proxy_url=address, bot_api_url=f"http://localhost:{free_port()}")
    first, _ = await stage.game(2)
    await first.asks()
    assert len(stage.sent("sendPhoto")) == 2
    assert seen == {("localhost", b"me:p@ss")}
    await stage.stop()
    proxy.close()
