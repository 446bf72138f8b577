import pytest

from tests.kit.faults import WRITES, counted, fail, handled, hurry, refused, with_limits
from tests.kit.reading import all_text, bot_messages, fa, labels_of, last_text, shows, text_of
from tests.kit.stage import until
from tgbot.playground.emulator import LostReply, Stall
from tgbot.playground.errors import ApiError, bad_request, too_many_requests
from tgbot.rules.clock import HOUR

EDIT = "editEphemeralMessageText"


def placeholders(stage):
    return [call for call in stage.calls if "ephemeral_message_parameters" in call.parameters]


def tap_without_waiting(stage, friend, label="🕹"):
    message, button = friend.find(label, stage.group)
    return stage.world.tap(friend.person, message, button["callback_data"])


async def test_the_joystick_opens_the_same_screens_as_the_private_chat(stage, group):
    first, _ = await stage.game(2)
    await first.taps("🕹", group)
    for label in ("❓", "وسطی", "زوجه؟", "✖️", "🎯", "۳", "۵", "۹"):
        assert (text_of(first.panel), labels_of(first.panel)) == (first.sees, first.buttons)
        await first.taps_panel(label)
        await first.taps(label)
    assert len(bot_messages(group)) == 1


async def test_a_move_made_there_reaches_the_board_and_the_private_card(stage, group):
    first, second = await stage.game(2)
    await first.taps("🕹", group)
    last = first.chat.last_message_id
    await first.taps_panel("❓", "وسطی", "زوجه؟", "✅")
    for text in (text_of(first.panel), last_text(group), last_text(first.chat)):
        assert "«کارت وسطیت زوجه؟»" in text
    assert (first.chat.last_message_id, shows(first.chat, "❓")) == (last, False)
    await second.taps("🕹", group)
    await second.taps_panel("🎯", *map(fa, first.code), "✅")
    assert ("برنده شد" in last_text(group), group.ephemeral) == (True, [])


async def test_a_panel_follows_its_game_and_only_that(stage, group):
    first, second, third = await stage.game(3)
    for player in (first, second, third):
        await player.taps("🕹", group)
    await third.taps_data("rules::0:", group)
    await first.taps_panel("❓", second.person.name, "وسطی", "زوجه؟", "✅")
    assert ("نوبت توئه" in text_of(second.panel), "قوانین" in text_of(third.panel)) == (True, True)
    await second.taps_panel("🎯")
    await first.taps_data(f"resign!:{stage.game_id}:1:{first.id}")
    assert "کد کی رو" in text_of(second.panel)
    await second.guesses(third.code)
    assert [len(player.only_sees()) for player in (first, second, third)] == [0, 0, 1]


async def test_against_a_computer_the_next_turn_comes_by_itself(stage, sara, group):
    await stage.lobby(1)
    for label in ("🤖 ربات", "🤖 آسون", "▶️", "🕹"):
        await sara.taps(label, group)
    assert "جواب سؤالت" in await sara.taps_panel("❓", "وسطی", "زوجه؟", "✅")
    assert "نوبت توئه" in text_of(sara.panel)


async def test_each_member_has_one_panel_in_their_own_language(stage, ali, group):
    await stage.game(2)
    await ali.says("/language English")
    for label in ("🕹", "📜", "🕹"):
        await ali.taps(label, group)
    assert "Your code" in text_of(ali.panel)


async def test_resigning_and_voting_work_from_it(stage, group):
    first, second, third = await stage.game(3)
    await second.taps("🕹", group)
    await second.taps_panel("🏳️", "✖️")
    assert second.only_sees() == []
    await second.taps("🕹", group)
    await second.taps_panel("🏳️", "✅")
    for player in (first, third):
        await player.taps("📜", group)
        await player.taps_panel("🚫", "✅")
    assert (await stage.record())["status"] == "cancelled"
    assert "لغو شد" in text_of(third.panel)
    assert len(bot_messages(group)) == 1


async def test_a_panel_that_has_vanished_opens_anew_with_the_next_step(stage, group):
    first, _ = await stage.game(2)
    await first.taps("🕹", group)
    panel = first.panel
    stage.world.delete(group, panel)
    await first.presses(panel, {"callback_data": f"guess:{stage.game_id}:0:"})
    assert "سه تا کارت" in text_of(first.panel)


async def test_what_is_typed_in_reply_to_it_stays_there(stage, group):
    first, _ = await stage.game(2)
    await first.taps("🕹", group)
    await first.replies("۳ ۵ ۹", first.panel)
    assert "شانس درست بودنش" in text_of(first.panel)
    assert len(bot_messages(group)) == 1


async def test_it_does_not_wait_behind_the_groups_backlog(stage, ali, group):
    await stage.game(2)
    fail(stage, WRITES, too_many_requests(50), chat=group.id, times=1)
    stage.world.write(ali.person, group, "/help")
    await until(lambda: refused(stage))
    query = tap_without_waiting(stage, ali)
    await until(lambda: query.answer)
    assert ("کد تو" in text_of(ali.panel), "راهنما" in all_text(group)) == (True, False)
    stage.clock.jump(50)


@pytest.mark.parametrize("counted_by_telegram", [False, True])
async def test_quick_play_is_never_told_to_slow_down(stage, group, counted_by_telegram):
    first, _ = await stage.game(2)
    await with_limits(stage)
    stage.emulator.methods.limits_ephemeral = counted_by_telegram
    queries = [tap_without_waiting(stage, first)]
    for step in ("ask", "turn") * 7:
        await hurry(stage)
        queries.append(first.sends_tap(first.panel, f"{step}:{stage.game_id}:0:"))
    await hurry(stage)
    assert "🎮" in queries[0].answer["text"]
    assert [query.answer.get("text") for query in queries[1:]] == [None] * 14
    assert "نوبت توئه" in text_of(first.panel)
    assert bool(refused(stage)) is counted_by_telegram


async def test_an_older_server_gets_one_stray_an_hour_and_players_go_private(stage, group):
    first, second = await stage.game(2)
    stage.emulator.methods.knows_ephemeral, stage.emulator.latency = False, 0.05
    queries = [tap_without_waiting(stage, friend) for friend in stage.friends]
    await stage.settle()
    assert all(query.answer["url"].endswith(f"open_{stage.game_id}") for query in queries)
    await stage.restart()
    await second.taps("🕹", group)
    assert "کد تو" in second.sees
    assert (len(placeholders(stage)), len(bot_messages(group))) == (1, 1)
    stage.emulator.methods.knows_ephemeral = True
    await stage.wait(HOUR + 1)
    await first.taps("🕹", group)
    assert "کد تو" in text_of(first.panel)


@pytest.mark.parametrize(
    ("method", "error"),
    [
        (EDIT, ApiError(404, "Not Found")),
        (EDIT, bad_request("SOMETHING_NEW")),
        ("sendMessage", bad_request("SOMETHING_NEW")),
        ("sendMessage", too_many_requests(30)),
        ("sendMessage", ApiError(502, "Bad Gateway")),
    ],
)
async def test_whatever_keeps_it_from_showing_leads_to_the_private_chat(
    stage, group, method, error
):
    first, _ = await stage.game(2)
    met, last = fail(stage, [method], error, chat=group.id), first.chat.last_message_id
    await first.taps("🕹", group)
    assert (len(met), first.only_sees(), first.chat.last_message_id) == (1, [], last + 2)
    await first.asks()
    assert "پرسید" in last_text(group)


async def test_a_step_is_tried_again_and_at_last_sent_in_private(stage, group):
    first, _ = await stage.game(2)
    await first.taps("🕹", group)
    fail(stage, [EDIT], LostReply(), times=1)
    await first.taps_panel("❓")
    assert len(placeholders(stage)) == 1
    fail(stage, [EDIT], ApiError(502, "Bad Gateway"))
    first.sends_tap(first.panel, f"guess:{stage.game_id}:0:")
    await handled(stage)
    await hurry(stage)
    assert "سه تا کارت" in last_text(first.chat)


async def test_a_new_tap_goes_private_while_a_step_is_held_back(stage, group):
    first, _ = await stage.game(2)
    await first.taps("🕹", group)
    met = fail(stage, [EDIT], too_many_requests(40), times=1)
    first.sends_tap(first.panel, f"guess:{stage.game_id}:0:")
    await until(lambda: met)
    last = first.chat.last_message_id
    await first.taps("🕹", group)
    assert (first.chat.last_message_id, len(placeholders(stage))) == (last + 2, 1)


async def test_a_tap_handled_too_late_for_either_way_is_answered_in_private(stage, group):
    _, second = await stage.game(2)
    fail(stage, ["sendMessage"], Stall(0.3), chat=group.id, times=1)
    tap_without_waiting(stage, second)
    await handled(stage)
    stage.clock.jump(20)
    await stage.settle()
    assert "کد تو" in last_text(second.chat)


async def test_a_placeholder_that_may_have_gone_public_is_not_repeated_at_once(stage, group):
    first, _ = await stage.game(2)
    stage.emulator.methods.knows_ephemeral = False
    fail(stage, ["sendMessage"], LostReply(), chat=group.id)
    for _ in range(3):
        await first.taps("🕹", group)
    assert len(placeholders(stage)) == 1


async def test_its_commands_name_the_bot_and_count_against_the_groups_limit(stage, sara, group):
    await stage.lobby(1)
    await sara.taps_data("help::0:", group)
    assert "/board@BreakTheCodeBot" in text_of(sara.panel)
    await with_limits(stage)
    for _ in range(16):
        stage.world.reply(sara.person, sara.panel, "/newgame")
        await handled(stage)
    stage.clock.jump(60)
    await hurry(stage)
    assert counted(stage, "sent") <= 2 * 12


async def test_a_move_made_elsewhere_reaches_the_movers_panel(stage, group):
    first, second = await stage.game(2)
    await first.taps("🕹", group)
    await first.asks()
    assert f"نوبت: {second.person.name}" in text_of(first.panel)


async def test_a_result_that_cannot_be_shown_spoils_no_later_turn_card(stage, group):
    first, second = await stage.game(2)
    await first.taps("🕹", group)
    fail(stage, [EDIT], ApiError(502, "Bad Gateway"))
    for turn, (player, message) in enumerate([(first, first.panel), (second, second.latest)]):
        data = f"ask!:{stage.game_id}:{turn}:{1 - turn}.total.parity.0.n"
        player.sends_tap(message, data)
        await handled(stage)
    await hurry(stage)
    assert ("نوبت توئه" in last_text(first.chat), shows(first.chat, "❓")) == (True, True)


async def test_any_wizard_there_goes_with_its_game_despite_a_429(stage, group):
    first, second = await stage.game(2)
    await first.says("/ask وسطی", group)
    await first.taps("🕹", group)
    fail(stage, ["deleteEphemeralMessage"], too_many_requests(1), times=1)
    await second.taps_data(f"resign!:{stage.game_id}:0:{second.id}")
    assert first.only_sees() == []
