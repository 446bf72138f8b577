import pytest

from tests.kit.faults import WRITES, fail, handled, mend
from tests.kit.reading import all_text, bot_messages, buttons_of, fa, last_text, shows, text_of
from tests.kit.stage import EVERY_MOVE, RESULTS_ONLY, wrong
from tgbot.playground.emulator import LostReply
from tgbot.playground.errors import ApiError, bad_request, too_many_requests
from tgbot.rules.clock import DAY, HOUR, MINUTE

BAD_GATEWAY = ApiError(502, "Bad Gateway")


def posted(stage):
    return [c for c in stage.sent("sendMessage", "sendPhoto") if c.parameters["chat_id"] < 0]


def mentioned(message):
    return [entity["user"]["id"] for entity in message.get("entities", ()) if "user" in entity]


async def asks_quickly(stage, player):
    match = await stage.match()
    turn = match.game.turn_number
    target = match.game.remaining[match.game.remaining.index(match.game.turn) - 1]
    await player.taps_data(f"ask!:{match.id}:{turn}:{target}.total.parity.0.n")


@pytest.mark.parametrize(
    ("pause", "most_new"), [(0, 3), (5 * MINUTE, 4), (5 * HOUR, 18), (30 * HOUR, 18)]
)
async def test_a_duel_of_16_moves_leaves_only_its_result(stage, group, pause, most_new):
    players = await stage.game(2, "۲۴ ساعت")
    for turn in range(15):
        await stage.wait(pause)
        await asks_quickly(stage, players[turn % 2])
        assert len(bot_messages(group)) == 1
    await players[1].guesses(players[0].code)
    (result,) = bot_messages(group)
    assert "برنده شد" in text_of(result)
    assert len((await stage.record())["moves"]) == 16
    assert len(posted(stage)) == most_new


async def test_the_board_shows_where_the_game_stands_and_rings_nobody(stage, group):
    first, second = await stage.game(2)
    for player in (first, second) * 2:
        await player.asks()
    (board,) = bot_messages(group)
    for part in (
        fa(*stage.table),
        "← سارا: فوقش",
        "← Ali: فوقش",
        f"نوبت: {first.person.name}",
    ):
        assert part in text_of(board)
    assert text_of(board).count("پرسید") == 2
    assert "مهلت: تا ۱۵ دی ساعت ۱۵:۰۰ به وقت تهران" in text_of(board)
    assert (mentioned(board), posted(stage)[-1].parameters["disable_notification"]) == ([], True)
    assert "نوبت توئه" in first.sees


@pytest.mark.parametrize("count", [3, 4])
async def test_a_late_answer_shows_on_the_board_once_it_is_out(stage, group, count):
    players = await stage.game(count)
    for player in players:
        await asks_quickly(stage, player)
        assert not {"🟢", "🔴"} & set(last_text(group))
    await asks_quickly(stage, players[0])
    assert last_text(group).count("🟢") + last_text(group).count("🔴") == 1


async def test_board_brings_it_to_the_bottom_and_asks_which_of_two(stage, ali, group):
    await stage.game(2)
    title = last_text(group).splitlines()[0]
    await ali.says("سلام", group)
    await stage.friends[4].says("/board", group)
    assert bot_messages(group) == [group.messages[group.last_message_id]]
    await stage.game(2)
    assert "کدوم بازی" in await ali.says("/board", group)
    await ali.taps(title, group)
    assert [title in text_of(board) for board in bot_messages(group)] == [False, True]


async def test_a_deleted_board_comes_back_and_is_edited_from_then_on(stage, group):
    first, second = await stage.game(2)
    stage.world.delete(group, bot_messages(group)[0])
    await first.asks()
    await second.asks()
    assert [text_of(board).count("پرسید") for board in bot_messages(group)] == [2]


async def test_a_board_too_old_to_delete_is_stripped(stage, group):
    first, _ = await stage.game(2)
    await stage.stop()
    stage.lose_time(3 * DAY)
    await stage.start()
    await first.asks()
    old, new = bot_messages(group)
    assert (text_of(old), buttons_of(old)) == ("این پیام دیگه قدیمی شده.", [])
    assert "پرسید" in text_of(new)


async def test_a_very_long_turn_never_lets_the_board_grow_that_old(stage, sara, group):
    await sara.says("/settings", group)
    await sara.taps_data("quiet::0:14.10", group)
    first, _ = await stage.game(2, "۲۴ ساعت")
    for _ in range(4):
        await stage.wait(DAY - MINUTE)
    await first.asks()
    assert len(bot_messages(group)) == 1


@pytest.mark.parametrize("error", [BAD_GATEWAY, too_many_requests(1)])
async def test_a_deletion_that_fails_is_tried_again(stage, ali, group, error):
    await stage.game(2)
    fail(stage, ["deleteMessage"], error, times=1)
    await ali.says("/board", group)
    assert len(bot_messages(group)) == 2
    await stage.wait(5)
    assert len(bot_messages(group)) == 1


async def test_where_nothing_can_be_deleted_old_boards_are_stripped(stage, ali, group):
    await stage.game(2)
    fail(stage, ["deleteMessage"], ApiError(404, "Not Found"))
    await ali.says("/board", group)
    for _ in range(2):
        await stage.wait(15)
    assert [bool(buttons_of(message)) for message in bot_messages(group)] == [False, True]


async def test_a_copy_left_by_a_lost_reply_goes_at_its_first_tap(stage, ali, group):
    first, second = await stage.game(2)
    fail(stage, ["sendMessage"], LostReply(), chat=group.id, times=1)
    await ali.says("/board", group)
    await first.asks()
    copy, board = bot_messages(group)
    for message in (board, copy):
        await second.presses(message, {"callback_data": f"here:{stage.game_id}:0:"})
    assert bot_messages(group) == [board]


async def test_moves_that_wait_out_a_429_become_one_edit(stage, group):
    players = await stage.game(2)
    fail(stage, WRITES, too_many_requests(40), chat=group.id, times=1)
    stage.calls.clear()
    for turn in range(4):
        data = f"ask!:{stage.game_id}:{turn}:{1 - turn % 2}.total.parity.0.n"
        players[turn % 2].sends_tap(players[turn % 2].latest, data)
        await handled(stage)
    stage.clock.jump(40)
    await stage.settle()
    (edit,) = [c for c in stage.sent(*WRITES) if c.parameters["chat_id"] == group.id]
    assert f"here:{stage.game_id}:4:" in str(edit.parameters)


async def test_after_a_lock_the_board_returns_up_to_date(stage, group):
    first, second, third = await stage.game(3)
    group.locked = True
    await first.asks(second)
    assert "پرسید" in third.sees
    group.locked = False
    await second.asks(third)
    (board,) = bot_messages(group)
    assert f"{second.person.name} از {third.person.name} پرسید" in text_of(board)


async def test_a_late_turn_card_corrects_the_boards_deadline(stage, group):
    first, second = await stage.game(2)
    await first.drafts_question()
    fail(stage, WRITES, BAD_GATEWAY, chat=second.id)
    message, confirm = first.find("✅")
    stage.world.tap(first.person, message, confirm["callback_data"])
    await handled(stage)
    await stage.wait(HOUR // 2, settle=False)
    await mend(stage)
    assert ["ساعت ۱۵:۳۰" in text_of(board) for board in bot_messages(group)] == [True]


@pytest.mark.parametrize("announced", [True, False])
async def test_only_a_player_who_cannot_be_reached_is_mentioned(stage, group, announced):
    first, second = await stage.game(2)
    second.person.blocked_bot = True
    if announced:
        stage.world.set_blocked(second.person, True)
        await stage.settle()
        assert len(bot_messages(group)) == 1
    await first.asks()
    assert [mentioned(message) for message in bot_messages(group)] == [[], [second.id]]
    assert not posted(stage)[-1].parameters.get("disable_notification")
    await second.taps("🕹", group)
    await second.taps_panel("❓", "وسطی", "زوجه؟", "✅")
    assert [mentioned(message) for message in bot_messages(group)] == [[]]


async def test_results_only_says_nothing_between_the_deal_and_the_result(stage, group):
    await stage.choose_news(RESULTS_ONLY)
    first, second, third = await stage.game(3)
    assert shows(group, "🕹")
    card = f"{stage.database.prefix}card:{group.id}:{stage.game_id}"
    assert await stage.database.command("TTL", card) > 7 * DAY
    stage.calls.clear()
    await first.asks(second)
    await second.guesses(wrong(first.code), first)
    assert [c for c in stage.calls if c.parameters.get("chat_id") == group.id] == []
    await third.guesses(first.code)
    assert ["برنده شد" in text_of(message) for message in bot_messages(group)] == [True]


async def test_the_setting_is_an_admins_and_holds_for_running_games(stage, ali, group):
    first, second = await stage.game(2)
    assert "ادمین" in await ali.taps_data("news::0:results", group)
    await stage.choose_news(EVERY_MOVE)
    assert "👈" not in all_text(group)
    await first.asks()
    await second.asks()
    assert [mentioned(message) for message in bot_messages(group)] == [[], [second.id], [first.id]]
    await stage.choose_news("تابلوی زنده")
    assert last_text(group).count("پرسید") == 2


async def test_a_lock_that_is_lifted_is_noticed_without_a_tap(stage, group):
    first, second = await stage.game(2)
    group.locked = True
    await first.asks()
    await stage.wait(31 * MINUTE)
    group.locked = False
    await stage.wait(31 * MINUTE)
    assert [f"نوبت: {second.person.name}" in text_of(m) for m in bot_messages(group)] == [True]


@pytest.mark.parametrize("moves", [0, 1])
@pytest.mark.parametrize(("locked_hours", "results"), [(1, 1), (36, 0)])
async def test_a_game_that_ends_in_a_lock_leaves_no_board(
    stage, group, locked_hours, results, moves
):
    players = await stage.game(2)
    group.locked = True
    for player in players[:moves]:
        await player.asks()
    await players[moves].guesses(players[1 - moves].code)
    await stage.wait(locked_hours * HOUR)
    group.locked = False
    await stage.wait(HOUR)
    assert ["برنده شد" in text_of(message) for message in bot_messages(group)] == [True] * results


async def test_a_board_asked_for_in_a_lock_repeats_no_news(stage, group):
    first, second, third = await stage.game(3)
    await first.asks(second)
    group.locked = True
    await first.taps_data(f"down:{stage.game_id}:1:", group)
    assert "پرسید" not in third.has_seen


async def test_a_supergroup_gets_the_board_at_once(stage, sara):
    old = stage.add_group(-5, "group")
    await stage.game(2, chat=old)
    new = stage.world.upgrade(old, -1005)
    stage.world.announce_upgrade(old, sara.person)
    await stage.settle()
    assert shows(new, "🕹")


async def test_board_in_another_topic_is_answered_there(stage, sara, group):
    group.is_forum, group.topics = True, {7: True, 8: True}
    await stage.game(2, thread=7)
    assert "تاریخچه" in await sara.says("/board", group, 8)
    assert [message["message_thread_id"] for message in bot_messages(group)] == [7, 8]


async def test_a_short_clock_is_named_beside_its_deadline(stage, group):
    await stage.game(2, "۲ دقیقه")
    assert "تا ساعت ۰۹:۰۲ به وقت تهران (هر نوبت ۲ دقیقه)" in last_text(group)


async def test_a_deletion_obeys_retry_after(stage, ali, group):
    await stage.game(2)
    met = fail(stage, ["deleteMessage"], too_many_requests(60), times=1)
    await ali.says("/board", group)
    await stage.wait(5, settle=False)
    await mend(stage)
    assert stage.sent("deleteMessage")[-1].at - met[0].at >= 60


async def test_nothing_more_is_tried_in_a_chat_that_is_gone(stage, ali, group):
    await stage.game(2)
    met = fail(stage, ["deleteMessage"], bad_request("chat not found"))
    await ali.says("/board", group)
    await stage.wait(MINUTE)
    assert len(met) == 1
