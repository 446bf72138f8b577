"""The list of features. Each name is a folder of `tgbot/features/`."""

from importlib import import_module

from tgbot.feature import combine
from tgbot.games.feature import CORE

NAMES = (
    "home",
    "settings",
    "matchmaking",
    "lobbies",
    "solo",
    "lesson",
    "challenges",
    "daily",
    "riddles",
    "tournaments",
    "pauses",
    "nextgame",
    "ratings",
    "statistics",
    "owner",
    "forgetting",
)
"""Earlier ones hear of an event first, and have the first say on a command such as /cancel."""

FEATURES = combine(
    CORE, *(import_module(f"tgbot.features.{name}.feature").FEATURE for name in NAMES)
)
