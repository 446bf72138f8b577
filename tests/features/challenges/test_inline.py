"""Inline mode, in a chat that the bot is not in."""

import pytest

from tests.kit.duels import players_of, running, win
from tests.kit.faults import fail, hurry, mend
from tests.kit.reading import buttons_of, fa, text_of
from tgbot.playground.errors import ApiError
from tgbot.rules.clock import DAY


@pytest.fixture
def chat(stage):
    return stage.world.add_group(-2002, "دوستانه", [f.person for f in stage.friends], "group")


@pytest.fixture
async def card(stage, sara, ali, chat):
    for friend in (sara, ali):
        await friend.says("/start")
    return await sara.sends_inline(chat, "challenge")


def now(chat, card):
    return text_of(chat.messages[card["message_id"]])


async def takes(friend, card):
    return await friend.presses(card, buttons_of(card)[0])


async def test_the_first_taker_plays_and_the_card_follows_the_game(
    stage, sara, ali, maryam, chat, card
):
    await maryam.says("/start")
    assert "دعوت خودته" in await takes(sara, card)
    await stage.wait(DAY)
    await stage.restart()
    assert "بازی شروع شد" in await takes(ali, card)
    assert "زودتر از تو" in await takes(maryam, card)
    assert "شروع شده" in await takes(ali, card)
    (record,) = await stage.records()
    assert (record["mode"], record["chat"]) == ("private", None)
    starter, other = players_of(stage, record)
    await starter.plays("کارت وسطیت زوجه؟")
    assert f"۱ حرکت\n👈 نوبت: {other.person.name}" in now(chat, card)
    assert not any(fa(*player["code"]) in now(chat, card) for player in record["players"])
    await other.plays(fa(*record["players"][0]["code"]))
    assert f"{other.person.name} برنده شد" in now(chat, card)
    assert len(chat.messages) == 1


async def test_a_newcomer_is_seated_on_pressing_start(stage, maryam, chat, card):
    await takes(maryam, card)
    assert "خوش اومدی" in maryam.has_seen
    assert "کد تو" in maryam.has_seen
    assert "مریم" in now(chat, card)


async def test_a_tap_without_start_holds_no_seat(stage, ali, maryam, card):
    query = stage.world.tap(maryam.person, card, buttons_of(card)[0]["callback_data"])
    await stage.settle()
    await takes(ali, card)
    await maryam.presses({}, {"url": query.answer["url"]})
    assert "زودتر از تو" in maryam.sees
    assert len(await stage.records()) == 1


async def test_each_card_is_a_game_of_its_own(stage, sara, ali, maryam, chat, card):
    second = await sara.sends_inline(chat, "challenge")
    await takes(ali, card)
    await win(stage, (await running(stage))[0])
    assert "شروع شده" in await ali.presses(second, buttons_of(card)[0]), "one offer, one game"
    await takes(maryam, second)
    assert len(await stage.records()) == 2


async def test_results_are_each_users_own_and_fresh(stage, sara, ali):
    stranger = await ali.names_the_bot()
    assert [result["id"] for result in stranger["results"]] == ["daily"]
    assert "شروع کن" in stranger["button"]["text"]
    assert not ali.has_seen
    await sara.says("/daily")
    assert [r["id"] for r in (await sara.names_the_bot())["results"]] == ["challenge", "daily"]
    await sara.plays_daily(2)
    shared = await sara.sends_inline(stage.group, "result")
    assert "🟩🟥🔓" in text_of(shared)
    await takes(ali, shared)
    assert len(await ali.tries()) == 1


@pytest.mark.parametrize("why", ["is a week old", "is forged", "was forgotten", "blocked the bot"])
async def test_a_card_that_no_longer_holds_begins_nothing(stage, sara, ali, card, why):
    button = buttons_of(card)[0]
    if why == "is a week old":
        await stage.wait(8 * DAY)
    elif why == "is forged":
        await stage.friends[2].says("/start")
        await stage.friends[2].names_the_bot()
        button = {"callback_data": button["callback_data"].replace(":101.", ":103.")}
    elif why == "was forgotten":
        await sara.says("/forgetme")
        await sara.taps("✅")
        await sara.says("/start")
    else:
        stage.world.set_blocked(sara.person, True)
    assert "دیگه باز نیست" in await ali.presses(card, button)
    assert await stage.records() == []


@pytest.mark.parametrize("data", ["daily::0:", "forget!::0:102", "ask::0:", "accept::0:1.2", "x"])
async def test_no_other_button_works_from_an_inline_message(stage, ali, card, data):
    before = ali.has_seen
    assert "نمی‌شناسم" in await ali.presses(card, {"callback_data": data})
    assert ali.has_seen == before


async def test_the_result_reaches_the_card_after_an_outage(stage, ali, chat, card):
    await takes(ali, card)
    (record,) = await running(stage)
    failed = fail(stage, ["editMessageText"], ApiError(502, "Bad Gateway"))
    starter = players_of(stage, record)[0]
    data = f"resign!:{record['id']}:0:{starter.id}"
    starter.sends_tap(starter.latest, data)
    await hurry(stage, lambda: sum("inline_message_id" in c.parameters for c in failed) > 4)
    await mend(stage)
    assert "برنده شد" in now(chat, card)


async def test_a_deleted_card_does_not_disturb_its_game(stage, ali, chat, card):
    await takes(ali, card)
    stage.world.delete(chat, card)
    winner = await win(stage, (await running(stage))[0])
    assert f"{winner.person.name} برنده شد" in ali.has_seen
    stage.calls.clear()  # Telegram's refusal is worded like one of the bot's own mistakes.


async def test_a_challenge_in_a_channel_gets_its_result(stage, sara, ali):
    channel = stage.world.add_group(-2003, "کانال", [sara.person, ali.person], "channel")
    for friend in (sara, ali):
        await friend.says("/start")
    card = await sara.sends_inline(channel, "challenge")
    await takes(ali, card)
    await win(stage, (await running(stage))[0])
    assert "برنده شد" in now(channel, card)


async def test_starting_the_bot_from_inline_mode_leads_back_to_a_chat(sara):
    parameter = (await sara.names_the_bot())["button"]["start_parameter"]
    await sara.says(f"/start {parameter}")
    assert ["switch_inline_query" in button for button in buttons_of(sara.latest)] == [True]
