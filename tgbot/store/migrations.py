"""Reading what an earlier format stored: one small step for each version.

A step works on plain JSON and calls nothing else in the package, so that its meaning never drifts.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from tgbot.store.database import FORMAT, NewerData

Fields = dict[str, Any]


def _store_the_mode(game: Fields) -> None:
    people = sum(player.get("level") is None for player in game["players"])
    if game.get("lesson"):
        game["mode"] = "lesson"
    elif game["venue"]:
        game["mode"] = "group"
    else:
        game["mode"] = "private" if people > 1 else "solo"


def _keep_only_the_table(puzzle: Fields) -> None:
    """Tries that were begun hold the shared code themselves."""
    puzzle["table"] = puzzle["deal"]["table"]


def _keep_announced_places(contest: Fields) -> None:
    contest["tournament"]["ended_in_format_2"] = bool(contest["tournament"].get("ending"))


STEPS: dict[int, dict[str, Callable[[Fields], None]]] = {
    1: {"game": _store_the_mode},
    2: {"puzzle": _keep_only_the_table, "tournament": _keep_announced_places},
}
"""From each format to the next, by kind: a document's own, or a queue's name."""


def up_to_date(kind: str, key: str, stored: bytes, version: int) -> bytes:
    """The value as the present format has it. Raises `NewerData`, or `ValueError` for damage."""
    if version == FORMAT:
        return stored
    if version > FORMAT:
        raise NewerData(key, version)
    fields = msgspec.json.decode(stored, type=dict)
    try:
        for older in range(version, FORMAT):
            if step := STEPS[older].get(kind):
                step(fields)
    except (LookupError, TypeError, AttributeError):
        raise ValueError(f"not a {kind} of format {version}") from None
    return msgspec.json.encode(fields)
