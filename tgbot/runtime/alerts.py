"""Troubles that the owner should hear of. Any loop reports them, and `AlertSender` sends them."""

import asyncio
from enum import StrEnum, auto


class Alert(StrEnum):
    """An alert's text has the key `alert.<value>`."""

    DAMAGE = auto()
    EMPTIED = auto()
    NEARLY_FULL = auto()
    REDIS_DOWN = auto()
    BACKUP_FAILED = auto()
    KEEPS_FAILING = auto()
    OUTAGE = auto()


class Alerts:
    """The alerts waiting to be sent. They are in memory, since Redis may be the trouble."""

    def __init__(self) -> None:
        self.waiting: dict[Alert, str | int] = {}
        self.arrived = asyncio.Event()

    def report(self, alert: Alert, detail: str | int = "") -> None:
        """`detail` goes into the text, so it must hold nothing from a game or a user."""
        self.waiting[alert] = detail
        self.arrived.set()
