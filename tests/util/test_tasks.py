import asyncio
from contextlib import suppress

from tgbot.util.tasks import stop_all


async def test_a_task_that_swallows_a_cancellation_is_stopped_all_the_same():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    task = asyncio.create_task(stubborn())
    await asyncio.sleep(0)
    await stop_all([task])
    assert task.cancelled()
