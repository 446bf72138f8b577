"""Cancelling asyncio tasks reliably."""

import asyncio
from collections.abc import Collection
from typing import Any

INSIST_AFTER_SECONDS = 0.3


async def stop_all(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Cancel tasks until they end: a library can swallow a cancellation that races with a reply."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=INSIST_AFTER_SECONDS)
