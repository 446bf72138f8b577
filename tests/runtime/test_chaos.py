import pytest

from benchmarks.audit import logs, skipped_by_board, tells_in_order
from benchmarks.chaos import Chaos


async def test_a_short_chaos_run_loses_nothing():
    chaos = Chaos(games=24, kills=4, seed=1, questions=4, flood_control=True)
    assert await chaos.run() == []
    assert chaos.done["bot kills"] >= 2
    kinds = "Redis kills", "429s", "5xx", "lost replies", "repeated updates", "stalls"
    for kind in (
        *kinds,
        "relay errors",
        "writes refused by a lock",
        "questions checked in locked groups",
        "simultaneous moves",
        "boards read",
        "tournament games",
        "daily tries",
        "plans played",
        "gifts of time",
        "pauses",
    ):
        assert chaos.done[kind], kind


@pytest.mark.parametrize(
    ("messages", "passes"),
    [
        ("a b c", True),
        ("a a bc bc", True),
        ("a b bc", True),
        ("a c", False),
        ("a c b", False),
        ("a b a c", False),
    ],
)
def test_the_audit_allows_repeats_but_no_gap_or_disorder(messages, passes):
    assert tells_in_order([list(message) for message in messages.split()], list("abc")) is passes


@pytest.mark.parametrize(
    ("boards", "skipped"),
    [
        ("1 2 3 4", set()),
        ("1 4", {2, 3}),
        ("1 2", {3, 4}),
        ("1 4!", set()),
        ("1 3! 4", set()),
        ("1 2! 4", {3}),
    ],
)
def test_the_audit_excuses_no_move_whose_board_was_refused(boards, skipped):
    """Each board is its count of moves, with ! if the group refused it."""
    accepted = {int(each[0]): "!" not in each for each in boards.split()}
    assert skipped_by_board(accepted, 4) == skipped


@pytest.mark.parametrize("line", ["/bot1:secret/getMe", "codes=((3, 5, 9),)", "کد تو: ۳، ۵، ۹"])
def test_the_audit_notices_a_leak(line):
    assert list(logs(line, ["secret"], [{"players": [{"code": [3, 5, 9]}]}]))
