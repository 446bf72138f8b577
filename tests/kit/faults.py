"""Faults to order, and ways to go on while the bot cannot settle."""

from tests.kit.stage import until
from tgbot.playground.flood import FloodControl
from tgbot.store.queues.messages import Post
from tgbot.store.queues.queue import INBOX, OUTBOX
from tgbot.store.transaction import Transaction

SENDS = ("sendMessage", "sendPhoto")
WRITES = (*SENDS, "editMessageText", "editMessageReplyMarkup")


def fail(stage, methods, error, *, chat=None, times=None):
    """Such calls meet the error, so many times or until `mend`. Returns those that have."""
    met = []

    def fault(call):
        is_meant = call.method in methods and chat in (None, call.parameters.get("chat_id"))
        if is_meant and (times is None or len(met) < times):
            met.append(call)
            return error
        return None

    stage.emulator.fault = fault
    return met


async def mend(stage):
    """Telegram works again, and any pause between tries is over."""
    stage.emulator.fault = lambda _: None
    await hurry(stage)


async def hurry(stage, until_so=None):
    """Move the clock on in small steps until the bot has settled, or something else is so."""

    async def is_done():
        if until_so() if until_so else await stage.is_settled():
            return True
        stage.clock.jump(0.1)
        return False

    await until(is_done)


async def handled(stage):
    """Wait until the inbox is empty and the sender knows of every message, sent or not."""

    async def is_empty():
        return stage.world.updates.is_awaited and not await stage.waiting_in(INBOX)

    async def is_read():
        waiting = await stage.waiting_in(OUTBOX)
        shards = (s for service, *_ in stage.bots for s in service._sender.lanes._shards.values())
        lanes = (lane for shard in shards for lane in shard.lanes.values())
        return sum(len(lane.loaded) + len(lane.in_redis) for lane in lanes) >= waiting

    await until(is_empty)
    await until(is_read)


async def with_limits(stage, processes=1, flood=None):
    await stage.restart(flood_control=True)
    for _ in range(processes - 1):
        await stage.start()
    stage.emulator.methods.flood = flood or FloodControl()


def refused(stage):
    return [call for call in stage.calls if getattr(call.error, "status", None) == 429]


def counted(stage, outcome):
    """What /metrics would say of messages."""
    registry = stage.bots[0][0].app.metrics.registry
    return registry.get_sample_value("tgbot_messages_total", {"outcome": outcome}) or 0


async def post(stage, readers, text=lambda _: "news", *, by_timer=False, in_bulk=False):
    """Queue a letter for each friend or group, which nobody asked for."""
    store = Transaction(stage.database, stage.clock.now())
    store.by_timer, store.in_bulk = by_timer, in_bulk
    for number, reader in enumerate(readers):
        if reader.id > 0:
            reader.person.started = True
        store.send(reader.id, Post(reader.id, text(number)))
    await store.commit()
