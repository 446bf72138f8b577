"""Every button and link that a release sent, and every command that it took, keeps its meaning.

Each case names a text of the catalogue that must follow, so the wording is free to change.
"""

import json
import re
from pathlib import Path

import pytest

from tests.kit.declared import ACTIONS
from tests.kit.reading import INVISIBLE
from tests.ui.test_catalogues import catalogue, forms
from tgbot.features.lobbies.buttons import LobbyAction
from tgbot.features.nextgame.buttons import NextGameAction
from tgbot.features.owner.buttons import OwnerAction
from tgbot.features.pauses.buttons import PauseAction
from tgbot.features.riddles.buttons import RiddleAction
from tgbot.features.settings.buttons import SettingsAction
from tgbot.ui.language import plain
from tgbot.ui.taps import Action
from tgbot.util.languages import LANGUAGES

CASES = sorted((Path(__file__).parents[1] / "data").glob("format-*/evening.jsonl"))
ACTS = [json.loads(line) for cases in CASES for line in cases.read_text().splitlines()]
CATALOGUES = [catalogue(code) for code in LANGUAGES]
NOW_SHOWN = {
    "lesson.ask": "lesson.cards",
    "move.ask": "move.you_asked",
    "live.how": "race.standing",
}
"""Where a feature opens with another text than the recorded one."""
NOW_SHOWN_IN_A_GROUP = {"/board": "live.how"}
NOW_SHOWN_FOR = {
    "cancel!:s92323nety:10:": "notice.voted",
    "predict:s92323nety:10:0": "refusal.predictions_closed",
    "predict!:s92323nety:10:0": "refusal.predictions_closed",
    "ladder::0:on": "ladder.to_go",
    "leave:h8ekeptwf8:2:": "lobby.confirm_close",
    "close:h8ekeptwf8:2:": "lobby.confirm_close",
}
"""Where a rule of fair results, or a confirm card, now stands between a button and what it did."""
IN_NO_RELEASE_YET = {
    LobbyAction.LOBBY_COMPUTERS,
    Action.NOTEPAD,
    SettingsAction.SET_PRESET,
    SettingsAction.REGION,
    SettingsAction.IN_IRAN,
    Action.PLAN,
    Action.UNPLAN,
    Action.UNPLAN_CONFIRMED,
    Action.EXTEND,
    Action.EXTEND_CONFIRMED,
    *PauseAction,
    *NextGameAction,
    *RiddleAction,
    *OwnerAction,
}


def pattern_of(key):
    key = NOW_SHOWN.get(key, key)
    texts = (plain(INVISIBLE.sub("", form)) for each in CATALOGUES for form in forms(each[key]))
    return "|".join(".*".join(map(re.escape, re.split(r"\{\w+\}", text))) for text in texts)


@pytest.mark.parametrize("act", ACTS, ids=lambda act: act.get("taps") or act["says"])
async def test_it_does_what_it_did(evening, act):
    (friend,) = [friend for friend in evening.friends if friend.id == act["user"]]
    chat = evening.world.state.chats[act["chat"]]
    chat.post(evening.clock.now(), evening.world.bot, text="…")
    await evening.start()
    if "after" in act:
        await friend.says(act["after"], chat)
        evening.calls.clear()
    await (friend.taps_data(act["taps"], chat) if "taps" in act else friend.says(act["says"], chat))
    sent = evening.sent("sendMessage", "sendPhoto", "editMessageText", "answerCallbackQuery")
    sent += evening.sent("editEphemeralMessageText")
    shows = NOW_SHOWN_IN_A_GROUP.get(act.get("says")) if chat.id < 0 else None
    shows = NOW_SHOWN_FOR.get(act.get("taps"), shows)
    texts = [call.parameters.get("text") or call.parameters.get("caption", "") for call in sent]
    assert re.search(
        pattern_of(shows or act["shows"]), plain(INVISIBLE.sub("", "\n".join(texts))), re.DOTALL
    )


def test_every_action_has_a_case():
    assert {
        act["taps"].partition(":")[0] for act in ACTS if "taps" in act
    } == ACTIONS - IN_NO_RELEASE_YET
