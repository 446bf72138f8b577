"""What /metrics reports."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_LATENCY_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.updates = Counter(
            "tgbot_updates", "Updates taken off the inbox.", ["outcome"], registry=registry
        )
        self.latency = Histogram(
            "tgbot_update_latency_seconds",
            "From receiving an update to having handled it.",
            buckets=_LATENCY_BUCKETS,
            registry=registry,
        )
        self.messages = Counter(
            "tgbot_messages", "Messages taken off the outbox.", ["outcome"], registry=registry
        )
        self.flood_waits = Counter(
            "tgbot_telegram_429", "Times Telegram told the bot to wait.", registry=registry
        )
        self.queue_depth = Gauge(
            "tgbot_queue_depth", "Entries waiting.", ["queue"], registry=registry
        )
        self.queue_age = Gauge(
            "tgbot_queue_age_seconds", "Age of the oldest entry.", ["queue"], registry=registry
        )
        self.running_games = Gauge(
            "tgbot_running_games", "Games begun and not ended.", registry=registry
        )
        self.damage = Counter(
            "tgbot_damaged_keys", "Keys set aside, by any process.", registry=registry
        )
        self.emptied = Gauge(
            "tgbot_redis_emptied", "1 if Redis has come back empty.", registry=registry
        )
