"""The shape of what is stored. `python -m tests.upgrades.shapes` records it for this format."""

import json
from pathlib import Path

import msgspec

from tests.kit.declared import MODES
from tgbot.chat.profiles import Group, User
from tgbot.features.ratings.documents import GroupRatings
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.installed import FEATURES
from tgbot.store.database import FORMAT
from tgbot.store.documents import Section
from tgbot.store.queues.messages import OutboxMessage
from tgbot.store.queues.queue import Job

RECORD = Path(__file__).parents[1] / "data" / f"format-{FORMAT}" / "shapes.json"
DOCUMENTS = {shape.kind: shape for shape in (Match, StoredLobby, User, Group, GroupRatings)}
"""Those of format 1."""


def shapes():
    """Every stored field with its type, and every stored word."""
    stored = [*FEATURES.documents.values(), *MODES, *Section.__subclasses__(), Job, OutboxMessage]
    _, schemas = msgspec.json.schema_components(stored)
    return {
        name: schema.get("properties") or schema.get("enum") or schema["prefixItems"]
        for name, schema in schemas.items()
    }


def is_kept(then, now):
    """Whether the later value has all that the earlier had."""
    if isinstance(then, dict):
        return all(name in now and is_kept(then[name], now[name]) for name in then)
    if isinstance(then, list):
        return len(then) == len(now) and all(map(is_kept, then, now))
    return then == now


if __name__ == "__main__":
    if any(RECORD.parent.glob("*.backup")):
        raise SystemExit(f"Format {FORMAT} is released. Raise FORMAT first.")
    rows = (f"{json.dumps(name)}: {json.dumps(shape)}" for name, shape in sorted(shapes().items()))
    RECORD.parent.mkdir(exist_ok=True)
    RECORD.write_text("{\n" + ",\n".join(rows) + "\n}\n")
