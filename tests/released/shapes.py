"""The shape of what is stored. `python -m tests.released.shapes` records it for this format."""

import json
from pathlib import Path

import msgspec

from tgbot.store.daily import Puzzle, Ranking, Secret
from tgbot.store.database import FORMAT
from tgbot.store.documents import Group, Match, OpenLobby, Scores, User
from tgbot.store.opponents import Challenge, Ladder, Rivalry, WaitingList
from tgbot.store.queues import Job, Letter
from tgbot.store.tournaments import Contest

RECORD = Path(__file__).parents[1] / "data" / f"format-{FORMAT}" / "shapes.json"
DOCUMENTS = {shape.kind: shape for shape in (Match, OpenLobby, User, Group, Scores)}
"""Those of format 1."""
LATER_DOCUMENTS = (Secret, Puzzle, Ranking, Contest, WaitingList, Ladder, Rivalry, Challenge)


def shapes():
    """Every stored field with its type, and every stored word."""
    _, schemas = msgspec.json.schema_components(
        [*DOCUMENTS.values(), *LATER_DOCUMENTS, Job, Letter]
    )
    return {name: schema.get("properties") or schema["enum"] for name, schema in schemas.items()}


def is_kept(then, now):
    """Whether the later value has all that the earlier had."""
    if isinstance(then, dict):
        return all(name in now and is_kept(then[name], now[name]) for name in then)
    if isinstance(then, list):
        return len(then) == len(now) and all(map(is_kept, then, now))
    return then == now


if __name__ == "__main__":
    rows = (f"{json.dumps(name)}: {json.dumps(shape)}" for name, shape in sorted(shapes().items()))
    RECORD.parent.mkdir(exist_ok=True)
    RECORD.write_text("{\n" + ",\n".join(rows) + "\n}\n")
