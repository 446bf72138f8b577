"""A group whose default permissions forbid writing. No update tells when that begins or ends."""

import pytest

from tests.kit.faults import SENDS, fail, handled, hurry
from tests.kit.reading import all_text, bot_messages, fa, labels_of, last_text, text_of
from tests.kit.stage import LATE, PUBLIC, WHISPER, until
from tgbot.playground.errors import bad_request, too_many_requests
from tgbot.rules.clock import DAY

GONE = "همین‌جا ادامه می‌دیم"


async def locked_for_a_move(stage, group, players=2):
    seated = await stage.game(players)
    group.locked = True
    await seated[0].asks(seated[1])
    return seated


@pytest.mark.usefixtures("every_move")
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
    await first.taps_data(data.format(stage.game_id), group)
    group.locked = False
    for _ in range(2):
        await first.taps_data(data.format(stage.game_id), group)
    assert (all_text(group).count("پرسید"), len(second.chat.messages)) == (1, in_private)
    assert not (await stage.match()).display.is_lost


async def test_taps_that_come_together_bring_one_message(stage, group):
    first, _ = await locked_for_a_move(stage, group)
    group.locked = False
    fail(stage, SENDS, too_many_requests(5), times=1)
    for _ in range(3):
        first.sends_tap(bot_messages(group)[-1], f"peek:{stage.game_id}:0:")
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


async def test_so_are_the_results_of_several_games(stage, sara, group):
    for _ in range(2):
        await stage.game(2)
    group.locked = True
    for record in await stage.records():
        await sara.taps_data(f"resign!:{record['id']}:0:{sara.id}")
    group.locked = False
    await sara.says("/rules", group)
    assert all_text(group).count("برنده شد") == 2


async def test_a_result_that_got_through_behind_a_refused_move_is_not_posted_again(stage, group):
    first, second = await stage.game(2)
    errors = [bad_request("have no write access to the chat"), too_many_requests(40)]
    stage.emulator.fault = lambda call: (
        errors.pop() if errors and call.parameters.get("chat_id") == group.id else None
    )
    code = ".".join(map(str, first.code))
    for player, data in (
        (first, "ask!:{}:0:1.total.parity.0.n"),
        (second, "guess!:{}:1:0." + code),
    ):
        player.sends_tap(player.latest, data.format(stage.game_id))
        await handled(stage)
    await until(lambda: len(errors) == 1)
    await stage.wait(40)
    await first.says("/rules", group)
    assert all_text(group).count("برنده شد") == 1


async def test_a_refused_deal_is_not_copied_to_those_who_hold_their_hands(stage, group):
    await stage.lobby(3)
    group.locked = True
    await stage.friends[0].taps("شروع بازی", group)
    assert "رفت توی چت خصوصی" not in stage.friends[0].has_seen


@pytest.mark.parametrize("answers", [PUBLIC, LATE, WHISPER])
async def test_each_player_hears_once_of_a_refused_move(stage, group, answers):
    seated = await stage.game(3, *answers)
    group.locked = True
    await seated[0].asks(seated[2])
    assert [player.has_seen.count("پرسید") for player in seated] == [1, 1, 1]


async def test_a_lobby_outlives_a_lock_and_its_card_catches_up(stage, sara, maryam, group):
    await stage.lobby(2)
    await maryam.says("/start")
    group.locked = True
    await maryam.taps("منم هستم", group)
    await sara.says("/newgame", group)
    group.locked = False
    await sara.taps_data("nonsense", group)
    assert ("(۳ از ۴)" in last_text(group), "جمع شد" in sara.has_seen) == (True, False)


@pytest.mark.usefixtures("every_move")
async def test_cards_that_could_not_be_edited_are_corrected_afterwards(stage, sara, group):
    await stage.lobby(2)
    group.locked = True
    await sara.taps("شروع بازی", group)
    first, second = stage.seated_in(await stage.record())
    group.locked = False
    await stage.friends[1].says("/cancel", group)
    await stage.friends[1].taps("✅", group)
    group.locked = True
    await first.asks()
    group.locked = False
    await second.asks()
    labels = [label for message in bot_messages(group) for label in labels_of(message)]
    assert not [label for label in labels if label.startswith(("✅", "▶️"))]
    assert "یه مدت نمی‌تونستم" in last_text(group)


async def test_the_tries_do_not_use_up_a_tappers_allowance(stage, group):
    first, _ = await locked_for_a_move(stage, group)
    await stage.restart(flood_control=True)
    for _ in range(3):
        query = first.sends_tap(bot_messages(group)[-1], f"peek:{stage.game_id}:0:")
        await hurry(stage)
        assert fa(*first.code) in query.answer["text"]


async def test_nor_the_groups_own_limit(stage, group):
    first, _ = await locked_for_a_move(stage, group)
    await stage.restart(flood_control=True)
    for _ in range(22):
        await first.taps_data(f"peek:{stage.game_id}:0:", group)
        stage.clock.jump(0.3)
    group.locked = False
    await first.taps_data(f"peek:{stage.game_id}:0:", group)
    assert "پرسید" in last_text(group)


async def test_a_lobby_that_a_mute_closed_says_so_once_the_bot_can_write(stage, sara, group):
    await stage.lobby(2)
    for status in ("restricted", "member"):
        stage.world.set_bot_status(group, sara.person, status)
        await stage.settle()
    await sara.says("/rules", group)
    assert "جمع شد" in text_of(bot_messages(group)[0])


@pytest.mark.parametrize("moves", [0, 1])
@pytest.mark.usefixtures("every_move")
async def test_an_unmuted_bot_brings_the_latest_move_if_one_was_missed(stage, sara, group, moves):
    first, _ = await stage.game(2)
    stage.world.set_bot_status(group, sara.person, "restricted")
    before = len(bot_messages(group))
    for _ in range(moves):
        await first.asks()
    stage.world.set_bot_status(group, sara.person, "member")
    await stage.settle()
    assert len(bot_messages(group)) - before == all_text(group).count("پرسید") == moves
