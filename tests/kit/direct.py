"""Calling the emulator without HTTP, which is a quarter of a story's time."""

import asyncio

import msgspec

from tgbot.playground.emulator import form_value
from tgbot.runtime.botapi.responses import result_of
from tgbot.runtime.botapi.transport import Transport


class DirectTransport(Transport):
    """Uploads, and all calls once a test has set a fault, still go over HTTP."""

    def __init__(self, emulator, no_fault, proxy_url):
        super().__init__(proxy_url)
        self._emulator, self._no_fault = emulator, no_fault

    async def post_fields(self, url, fields, seconds):
        if self._emulator.fault is not self._no_fault:
            return await super().post_fields(url, fields, seconds)
        method = url.rpartition("/")[2]
        await asyncio.sleep(0)
        call = await self._emulator.take(method, {n: form_value(n, v) for n, v in fields.items()})
        status, reply = 200, {"ok": True, "result": call.result}
        if call.error:
            status, reply = call.error.status, call.error.reply()
        return result_of(method, status, msgspec.json.encode(reply))
