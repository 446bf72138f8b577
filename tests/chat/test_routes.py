"""The table of commands and the table of steps leave nothing unanswered."""

import re
from dataclasses import replace
from importlib import import_module
from unittest.mock import patch

from tests.kit.declared import ACTIONS, COMMANDS
from tgbot.chat.routing import handlers_of
from tgbot.installed import FEATURES, NAMES
from tgbot.runtime import app_context

NOT_UNDERSTOOD = "نفهمیدم"


async def test_every_command_in_the_table_is_handled(stage, sara):
    assert NOT_UNDERSTOOD in await sara.says("/nosuchcommand")
    for command in COMMANDS:
        stage.calls.clear()
        await sara.says(f"/{command.name}")
        assert stage.sent("sendMessage", "sendPhoto", "editMessageText"), command.name
        assert NOT_UNDERSTOOD not in sara.sees, command.name


def test_every_action_has_a_button_handler():
    handlers = [
        each for top in handlers_of(FEATURES) for each in getattr(top, "entry_points", [top])
    ]
    patterns = [handler.pattern for handler in handlers if hasattr(handler, "pattern")]
    assert [a for a in ACTIONS if not any(fits(f"{a}::0:") for fits in patterns)] == []


async def test_help_lists_the_commands_that_the_table_marks(sara, group):
    in_private, in_group = await sara.says("/help"), await sara.says("/help", group)
    assert re.findall(r"/(\w+)", in_private) == ["games", "hand", "board", "resign"]
    assert re.findall(r"/(\w+)", in_group) == ["board", "resign", "cancel"]


async def test_a_deep_link_does_only_what_the_table_allows(stage, sara):
    await stage.game(2)
    assert "کد تو" in await sara.says(f"/start hand_{stage.game_id}")
    assert await sara.says(f"/start resign_{stage.game_id}") == await sara.says("/start")


def test_every_override_names_a_step():
    features = [import_module(f"tgbot.features.{name}.feature").FEATURE for name in NAMES]
    assert {name for feature in features for name in feature.overrides} <= FEATURES.steps.keys()


async def test_an_inline_query_is_ignored_if_no_feature_takes_it(stage, sara):
    await stage.stop()
    with patch.object(app_context, "FEATURES", replace(FEATURES, inline_handlers=())):
        await stage.start()
    assert await sara.names_the_bot() is None
