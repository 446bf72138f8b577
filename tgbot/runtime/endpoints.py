"""The /healthz and /metrics endpoints."""

import asyncio

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from redis.exceptions import RedisError

from tgbot.runtime.app_context import AppContext
from tgbot.runtime.data_watch import DataWatch
from tgbot.runtime.outbox.sender import Sender
from tgbot.runtime.retries import trouble_with_redis
from tgbot.store.health import memory_of
from tgbot.store.queues.queue import INBOX, OUTBOX, Queue
from tgbot.store.queues.timeline import Timeline

STUCK_SECONDS = 60
SENDS_STUCK_SECONDS = 120
"""Longer than `STUCK_SECONDS`, since the rate limit can hold a group's messages for a minute."""
REDIS_TIMEOUT_SECONDS = 3


class Endpoints:
    def __init__(self, app: AppContext, sender: Sender, watch: DataWatch) -> None:
        self._watch = watch
        self._app = app
        self._sender = sender
        self._timeline = Timeline(app.database)

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/healthz", self._healthz), web.get("/metrics", self._metrics)]

    async def _healthz(self, _: web.Request) -> web.Response:
        problems = await self._inspect()
        return web.Response(
            status=503 if problems else 200, text="\n".join(problems or ["ok"]) + "\n"
        )

    async def _metrics(self, _: web.Request) -> web.Response:
        await self._inspect()
        return web.Response(
            body=generate_latest(self._app.metrics.registry),
            headers={"Content-Type": CONTENT_TYPE_LATEST},
        )

    async def _inspect(self) -> list[str]:
        """Update the gauges, and return the problems found."""
        clock = self._app.clock
        try:
            async with asyncio.timeout(REDIS_TIMEOUT_SECONDS):
                await self._watch.look()
                if (await memory_of(self._app.database)).percent >= 100:  # Reads may still work.
                    return ["Redis is full"]
                inbox_age, outbox_age = await self._measure(INBOX), await self._measure(OUTBOX)
                contact = await self._timeline.last_contact()
                self._app.metrics.running_games.set(await self._timeline.running_games())
        except (RedisError, TimeoutError) as error:
            return [trouble_with_redis(error)]
        checks = {
            "Redis has come back empty": self._watch.is_emptied,
            "Telegram has not been heard from": contact is None
            or clock.source() - contact > STUCK_SECONDS,
            "updates are stuck in the inbox": inbox_age > STUCK_SECONDS,
            "messages are stuck in the outbox": min(
                outbox_age, clock.now() - self._sender.last_sent
            )
            > SENDS_STUCK_SECONDS,
            "too many chats have messages waiting": self._sender.lanes.is_overwhelmed,
        }
        return [problem for problem, is_so in checks.items() if is_so]

    async def _measure(self, queue: str) -> float:
        backlog = await Queue(self._app.database, queue).backlog()
        age = max((self._app.clock.now() - entry.at for entry in backlog.oldest), default=0)
        self._app.metrics.queue_depth.labels(queue).set(backlog.depth)
        self._app.metrics.queue_age.labels(queue).set(age)
        return age
