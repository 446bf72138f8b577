"""No dead ends, and each refusal says what happened."""

import pytest

from tests.kit.reading import bot_messages, labels_of, last_text
from tests.kit.stage import WHISPER, until, wrong
from tgbot.rules.clock import DAY


@pytest.mark.parametrize(("wizard", "step"), [("❓", "وسطی"), ("🎯", "۳")])
@pytest.mark.parametrize("count", [3, 4])
async def test_a_wizard_whose_target_resigned_starts_again(stage, wizard, step, count):
    first, second, *_ = await stage.game(count)
    for label in (wizard, second.person.name, step):
        await first.taps(label)
    await second.says("/resign")
    await second.taps("✅")
    assert await first.taps("↩️" if wizard == "❓" else "⌫") == ""
    assert f"{second.person.name} دیگه توی بازی نیست" in first.sees
    assert f"👤 {second.person.name}" not in first.buttons


@pytest.mark.parametrize("move", ["a question", "a wrong guess", "the right guess"])
async def test_a_second_confirmation_says_that_the_move_is_made(stage, move):
    first, second, _ = await stage.game(3)
    if move == "a question":
        await first.drafts_question()
    else:
        code = second.code if move == "the right guess" else wrong(second.code)
        await first.says(" ".join(map(str, code)))
        await first.taps(second.person.name)
    confirm = first.find("✅")
    await first.presses(*confirm)
    assert "ثبت شده" in await first.presses(*confirm)


async def test_a_second_begin_says_that_the_game_has_begun(stage, sara, ali, group):
    await stage.lobby(2)
    begin, join = sara.find("▶️", group), sara.find("🙋", group)
    await sara.presses(*begin)
    assert "شروع شده" in await sara.presses(*begin)
    assert "شروع شده" in await ali.presses(*join)
    assert "شروع شده" in await sara.says("/begin", group)
    await stage.admin_cancels()
    assert "تموم شده" in await sara.presses(*begin)


@pytest.mark.parametrize("text", ["/ask", "/guess", "۳ ۵ ۹", "/resign", "/cancel"])
async def test_someone_who_is_out_is_told_so(stage, text):
    first, second, _ = await stage.game(3)
    await first.guesses(wrong(second.code), second)
    stage.group.members[first.id] = "member"
    assert "حذف شدی" in await first.says(text)


async def test_someone_still_in_a_lobby_is_not_sent_to_make_a_game(stage, ali):
    await stage.lobby(2)
    assert "هنوز شروع نشده" in await ali.says("/ask")


async def test_a_whisper_that_i_never_heard_is_no_repeat(stage):
    first, second, third = await stage.game(3, *WHISPER)

    async def is_warned(asker):
        await asker.says("کارت وسطیت زوجه؟")
        await asker.taps(third.person.name)
        card = asker.sees
        await asker.taps("✅")
        return "قبلاً ازش پرسیدن" in card

    assert (await is_warned(first), await is_warned(second)) == (False, False)
    await third.asks(first)
    assert await is_warned(first)


async def test_my_games_lists_lobbies_and_marks_where_i_am_out(stage, sara, group):
    await stage.game(3)
    await sara.says("/resign")
    await sara.taps("✅")
    await stage.lobby(1)
    await stage.invite(sara)
    listed = await sara.says("/games")
    assert (listed.count("فقط تماشا"), listed.count("هنوز شروع نشده")) == (1, 2)
    assert ["👀" in label for label in sara.buttons[:3]] == [True, False, False]
    card = sara.latest
    _, (in_group,), (invitation,), *_ = card["reply_markup"]["inline_keyboard"]
    await sara.presses(card, in_group)
    assert "🚪 من نیستم" in sara.buttons
    await sara.presses(card, invitation)
    assert "▶️ شروع بازی" in sara.buttons


async def test_a_step_on_an_older_card_leaves_no_dead_card_at_the_bottom(sara):
    await sara.says("/settings")
    zones = sara.find("منطقهٔ زمانی")
    await sara.says("/forgetme")
    await sara.presses(*zones)
    assert "تهران" in labels_of(bot_messages(sara.chat)[-1])


@pytest.mark.parametrize("is_newcomer", [True, False])
async def test_an_expired_link_offers_a_way_on(stage, sara, ali, is_newcomer):
    link = await stage.invite(sara)
    if not is_newcomer:
        await ali.says("/start")
    await stage.wait(DAY + 2)
    await ali.presses({}, {"url": link})
    assert "دیگه باز نیست" in ali.sees
    await ali.taps("🎲 بازی جدید")
    assert "👤 Ali" in ali.sees


async def test_a_new_months_table_says_that_only_the_month_is_empty(stage, sara, group):
    first, second = await stage.game(2)
    await first.guesses(second.code)
    await stage.wait(20 * DAY)
    assert "این ماه هنوز" in await sara.says("/top", group)
    await sara.taps("از اول تا حالا", group)
    assert "🥇" in last_text(group)


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        *((word, "English") for word in ("en", "EN", "English", "انگليسي")),
        *((word, "فارسی حرف می‌زنم") for word in ("fa", "فارسی", "Persian")),
        ("klingon", "به چه زبونی"),
    ],
)
async def test_language_takes_its_argument(sara, group, typed, reply):
    for chat in (sara.chat, group):
        assert reply in await sara.says(f"/language {typed}", chat)


async def test_pop_ups_keep_to_a_chosen_language_and_else_to_the_groups(stage, sara, ali, group):
    await stage.game(2)
    await sara.says("/language en", group)
    await ali.says("/language fa")
    assert "کد تو" in await ali.taps("🔐", group)
    await sara.says("/newgame", group)
    assert "فقط یکی" in await ali.taps_data("new::0:", group)
    assert "Your code" in await sara.taps("🔐", group)


async def test_the_lobby_card_is_short_until_its_options_are_unfolded(stage, sara, group):
    await stage.lobby(1)
    assert len(last_text(group).splitlines()) == 7
    await sara.taps("⚙️", group)
    assert "مهلت هر نوبت: ۲ دقیقه" in await sara.taps("۲ دقیقه", group)
    await sara.taps("جواب درگوشی", group)
    chosen = [label for label in labels_of(bot_messages(group)[-1]) if label.startswith("🔘")]
    assert (len(chosen), chosen[0], chosen[3]) == (5, "🔘 ۲ دقیقه", "🔘 جواب درگوشی")
    await sara.taps("⚙️", group)
    assert last_text(group).endswith("۲ دقیقه\n🤫 جواب رو فقط دو طرفِ سؤال می‌بینن")


async def test_every_option_can_be_tried_twice_over_at_a_steady_pace(stage, sara, group):
    await stage.lobby(1)
    await sara.taps("⚙️", group)
    await stage.restart(flood_control=True)
    card = bot_messages(group)[-1]
    choices = [button for row in card["reply_markup"]["inline_keyboard"][:-3] for button in row]
    for button in choices * 2:
        query = stage.world.tap(sara.person, card, button["callback_data"])
        await until(lambda query=query: query.answer)
        assert "یواش" not in query.answer["text"]
        stage.clock.jump(1.5)
    assert len(choices) == 15
    edits = [c for c in stage.sent("editMessageText") if c.parameters["chat_id"] == group.id]
    assert len(edits) <= 12, "the group's games need the rest of its twenty a minute"
