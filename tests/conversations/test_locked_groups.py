"""A group whose default permissions forbid writing. No update tells when that begins or ends."""

import pytest

from tests.kit.faults import SENDS, fail, handled
from tests.kit.reading import all_text, bot_messages, last_text
from tgbot.playground.errors import too_many_requests
from tgbot.rules.clock import DAY

GONE = "همین‌جا ادامه می‌دیم"


async def locked_for_a_move(stage, group, players=2):
    seated = await stage.game(players)
    group.locked = True
    await seated[0].asks(seated[1])
    return seated


async def test_later_moves_bring_the_game_back(stage, group):
    first, second, third = await locked_for_a_move(stage, group, 3)
    await second.asks(third)
    assert (first.has_seen.count(GONE), "پرسید" in all_text(group)) == (1, False)
    assert f"{second.person.name} از" in first.sees
    group.locked = False
    await third.asks(first)
    assert f"{third.person.name} از" in last_text(group)
    in_private = len(third.chat.messages)
    await first.asks(second)
    assert (all_text(group).count("پرسید"), len(third.chat.messages)) == (2, in_private)


async def test_the_result_is_tried_there_too(stage, group):
    first, second = await locked_for_a_move(stage, group)
    group.locked = False
    await second.guesses(first.code)
    assert "برنده شد" in last_text(group)


@pytest.mark.parametrize("data", ["peek:{}:0:", "nonsense"])
async def test_any_tap_from_the_group_tries_it_again_and_bothers_no_player(stage, group, data):
    first, second = await locked_for_a_move(stage, group)
    in_private = len(second.chat.messages)
    await first.forges(data.format(stage.game_id), group)
    group.locked = False
    for _ in range(2):
        await first.forges(data.format(stage.game_id), group)
    assert (all_text(group).count("پرسید"), len(second.chat.messages)) == (1, in_private)
    assert not (await stage.match()).adrift


async def test_taps_that_come_together_bring_one_message(stage, group):
    first, _ = await locked_for_a_move(stage, group)
    group.locked = False
    fail(stage, SENDS, too_many_requests(5), times=1)
    for _ in range(3):
        stage.world.tap(first.person, bot_messages(group)[-1], f"peek:{stage.game_id}:0:")
    await handled(stage)
    await stage.wait(5)
    assert all_text(group).count("پرسید") == 1


@pytest.mark.parametrize(("wait", "results"), [(60, 1), (3 * DAY, 0)])
async def test_a_result_that_a_lock_kept_out_is_posted_while_it_is_news(
    stage, group, wait, results
):
    first, second = await stage.game(2)
    group.locked = True
    await first.guesses(second.code)
    group.locked = False
    await stage.wait(wait)
    for _ in range(2):
        await first.says("/rules", group)
    assert all_text(group).count("برنده شد") == results
