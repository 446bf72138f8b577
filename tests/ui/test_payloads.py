import pytest

from tests.kit.declared import ACTIONS
from tgbot.features.challenges.buttons import ChallengeOffer
from tgbot.features.challenges.rules import Offer
from tgbot.features.matchmaking.buttons import PaceChoice
from tgbot.features.matchmaking.rules import Pace
from tgbot.features.ratings.buttons import PeriodChoice
from tgbot.features.settings.buttons import (
    ALL_SETTINGS,
    LanguageChoice,
    MenuRequest,
    QuietChoice,
    SettingsAction,
    ZoneChoice,
)
from tgbot.rules.drafts import GuessDraft, QuestionDraft
from tgbot.rules.player import Level
from tgbot.rules.question import Relation, Subject
from tgbot.rules.refusal import Refusal
from tgbot.ui import payloads
from tgbot.ui.taps import ButtonAction, Tap, read_tap

ON_THE_WIRE = [
    (payloads.Page(3), "3"),
    (payloads.Owner(2**52), "4503599627370496"),
    (payloads.LevelChoice(Level.EASY), "easy"),
    (payloads.OptionChoice("clock", "120"), "clock.120"),
    (QuietChoice(), ""),
    (QuietChoice(0), "0"),
    (QuietChoice(23, 0), "23.0"),
    (ZoneChoice("America/Los_Angeles"), "America/Los_Angeles"),
    (LanguageChoice("en"), "en"),
    (PeriodChoice(), ""),
    (PeriodChoice(all_time=True), "all"),
    (PeriodChoice(all_time=False), "month"),
    (MenuRequest(ALL_SETTINGS), "back"),
    (QuestionDraft(1, Subject.TOTAL, Relation.GREATER, -3, plain=True), "1.total.greater.-3.n"),
    (payloads.Switch(on=True), "on"),
    (PaceChoice(Pace.SLOW), "slow"),
    (ChallengeOffer(Offer(101, 739621, "0a1b2c3d4e5f")), "101.739621.0a1b2c3d4e5f"),
    (GuessDraft(2, (9, 11)), "2.9.11"),
]


@pytest.mark.parametrize(("payload", "detail"), ON_THE_WIRE, ids=repr)
def test_a_payload_keeps_its_wire_format_and_comes_back_the_same(payload, detail):
    actions = [action for action in ACTIONS if action.payload is type(payload)]
    assert actions
    for action in actions:
        data = Tap(action, "abcdefghij", 200).carrying(payload).data()
        assert data == f"{action}:abcdefghij:200:{detail}"
        assert payload.decode(read_tap(data).detail) == payload


@pytest.mark.parametrize(
    ("kind", "detail"),
    [
        (payloads.Page, "-1"),
        (payloads.Owner, ""),
        (payloads.LevelChoice, "wizard"),
        (QuietChoice, "24"),
        (QuietChoice, "1.2.3"),
        (QuietChoice, "1."),
        (LanguageChoice, "xx"),
        (payloads.Switch, ""),
        (PaceChoice, "fast"),
        (ChallengeOffer, "1.x.y"),
    ],
)
def test_a_forged_payload_is_refused(kind, detail):
    with pytest.raises(Refusal):
        kind.decode(detail)


def test_a_button_takes_only_its_own_type_of_payload():
    with pytest.raises(TypeError):
        Tap(SettingsAction.ZONE).carrying(payloads.Page(1))


def test_packing_stops_at_64_bytes():
    tap = Tap(SettingsAction.SET_DEFAULT, "abcdefghijkl", 200)
    assert len(tap.carrying(payloads.OptionChoice("x" * 37, "y")).data()) == 64
    with pytest.raises(ValueError, match="64 bytes"):
        tap.carrying(payloads.OptionChoice("x" * 38, "y")).data()


@pytest.mark.parametrize("zone", ["تهران", "a:b", "x" * 41])
def test_packing_refuses_what_could_not_be_read_back(zone):
    with pytest.raises(ValueError, match="read back"):
        Tap(SettingsAction.ZONE).carrying(ZoneChoice(zone)).data()


def test_two_features_cannot_take_the_same_action_name():
    with pytest.raises(ValueError, match="'ask'"):
        ButtonAction("Clash", {"ASK": "ask"})
