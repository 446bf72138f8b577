import pytest

from tgbot.rules.challenge import Offer
from tgbot.rules.matchmaking import Pace
from tgbot.rules.player import Level
from tgbot.rules.question import Relation, Subject
from tgbot.rules.refusal import Refusal
from tgbot.screens import payloads as p
from tgbot.screens.drafts import GuessDraft, QuestionDraft
from tgbot.screens.taps import Action, Tap, read_tap

ON_THE_WIRE = [
    (p.Page(3), "3"),
    (p.Owner(2**52), "4503599627370496"),
    (p.LevelChoice(Level.EASY), "easy"),
    (p.OptionChoice("clock", "120"), "clock.120"),
    (p.QuietChoice(), ""),
    (p.QuietChoice(0), "0"),
    (p.QuietChoice(23, 0), "23.0"),
    (p.ZoneChoice("America/Los_Angeles"), "America/Los_Angeles"),
    (p.LanguageChoice("en"), "en"),
    (p.PeriodChoice(), ""),
    (p.PeriodChoice(all_time=True), "all"),
    (p.PeriodChoice(all_time=False), "month"),
    (p.MenuRequest(going_back=True), "back"),
    (QuestionDraft(1, Subject.TOTAL, Relation.GREATER, -3, plain=True), "1.total.greater.-3.n"),
    (p.Switch(on=True), "on"),
    (p.PaceChoice(Pace.SLOW), "slow"),
    (p.ChallengeOffer(Offer(101, 739621, "0a1b2c3d4e5f")), "101.739621.0a1b2c3d4e5f"),
    (GuessDraft(2, (9, 11)), "2.9.11"),
]


@pytest.mark.parametrize(("payload", "detail"), ON_THE_WIRE, ids=repr)
def test_a_payload_keeps_its_wire_format_and_comes_back_the_same(payload, detail):
    for action in payload.actions:
        data = Tap(action, "abcdefghij", 200).carrying(payload).data()
        assert data == f"{action}:abcdefghij:200:{detail}"
        assert payload.decode(read_tap(data).detail) == payload


@pytest.mark.parametrize(
    ("kind", "detail"),
    [
        (p.Page, "-1"),
        (p.Owner, ""),
        (p.LevelChoice, "wizard"),
        (p.QuietChoice, "24"),
        (p.QuietChoice, "1.2.3"),
        (p.QuietChoice, "1."),
        (p.LanguageChoice, "xx"),
        (p.Switch, ""),
        (p.PaceChoice, "fast"),
        (p.ChallengeOffer, "1.x.y"),
    ],
)
def test_a_forged_payload_is_refused(kind, detail):
    with pytest.raises(Refusal):
        kind.decode(detail)


def test_a_button_takes_only_its_own_type_of_payload():
    with pytest.raises(TypeError):
        Tap(Action.ZONE).carrying(p.Page(1))


def test_packing_stops_at_64_bytes():
    tap = Tap(Action.SET_DEFAULT, "abcdefghijkl", 200)
    assert len(tap.carrying(p.OptionChoice("x" * 37, "y")).data()) == 64
    with pytest.raises(ValueError, match="64 bytes"):
        tap.carrying(p.OptionChoice("x" * 38, "y")).data()


@pytest.mark.parametrize("zone", ["تهران", "a:b", "x" * 41])
def test_packing_refuses_what_could_not_be_read_back(zone):
    with pytest.raises(ValueError, match="read back"):
        Tap(Action.ZONE).carrying(p.ZoneChoice(zone)).data()
