"""Words, and the labels of buttons, typed in private."""

import pytest

from tests.kit.declared import COMMANDS
from tests.kit.reading import bot_messages, text_of
from tgbot.features.home.handlers.command_names import named_by
from tgbot.rules.question import Subject
from tgbot.ui.language import language
from tgbot.ui.taps import action_named, read_tap
from tgbot.util.languages import LANGUAGES


@pytest.mark.parametrize(
    ("word", "command"),
    [
        ("راهنما", "/help"),
        ("راهنما لطفاً 🙏", "/help"),
        ("قوانین", "/rules"),
        ("قوانبن", "/rules"),
        ("سلام", "/start"),
        ("📊 آمار من", "/stats"),
        ("تسلیم", "/resign"),
        ("تسلیم شدم", "/resign"),
        ("قوانین بازی چیه؟", "/rules"),
        ("بازي‌هاي من", "/games"),
        ("Settings", "/settings"),
    ],
)
async def test_a_word_does_what_its_command_does(stage, word, command):
    first, _ = await stage.game(2)
    by_command = await first.says(command)
    await first.says("/privacy")
    assert await first.says(word) == by_command
    assert (await stage.record())["moves"] == []


async def test_a_new_game_by_name(stage, sara):
    assert "https://t.me/" in await sara.says("بازی جدید")


async def test_in_a_group_they_are_only_words(stage, group):
    first, _ = await stage.game(2)
    await first.replies("تسلیم", bot_messages(group)[0])
    assert len(bot_messages(group)) == 1


async def test_typing_never_commits_anything(stage):
    first, _ = await stage.game(2)
    await first.says("وسطیت زوجه؟")
    assert "خودش رو زیر پیامش بزن" in await first.says("✅ تأیید، بپرس")
    assert (await stage.record())["moves"] == []
    await first.taps("✅")
    assert len((await stage.record())["moves"]) == 1


async def test_never_mind_closes_the_wizard_and_not_the_game(stage):
    first, _ = await stage.game(2)
    await first.drafts_question()
    await first.says("بی‌خیال")
    assert not any(
        "✅" in text_of(m) + str(m.get("reply_markup")) for m in bot_messages(first.chat)
    )
    assert (await stage.record())["status"] == "running"


@pytest.mark.parametrize("code", LANGUAGES)
async def test_a_question_can_be_made_by_typing_its_buttons(stage, code):
    first, _ = await stage.game(2)
    t, relations = language(code), {"relation.greater": "greater", "relation.less": "less"}
    relations |= {"relation.equal": "equal", "button.even": "parity", "button.odd": "parity"}
    for subject in Subject:
        for key, relation in relations.items():
            for text in (t("button.ask"), t(f"button.subject.{subject}"), t(key)):
                await first.says(text)
            if relation != "parity":
                await first.says("8")
            value = {"button.even": 0, "button.odd": 1}.get(key, 8)
            tap = read_tap(first.find("✅")[1]["callback_data"])
            assert tap.detail.split(".")[1:4] == [subject, relation, str(value)]


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_fixed_label_is_known(code):
    parts = (
        "button.subject.",
        "button.even",
        "button.odd",
        "button.options",
        "button.hide_options",
    )
    for key, label in language(code).starting_with("button.", "menu."):
        if "{" not in label and not key.startswith(parts):
            assert named_by(label, COMMANDS), label
    for key, label in language(code).starting_with("menu."):
        assert named_by(label, COMMANDS).tap.action is action_named(key.removeprefix("menu."))


@pytest.mark.parametrize("text", ["سلام وسطیت زوجه؟", "حدس ۳ ۵ ۹", "هفت", "وسطی", "متوصط", "؟", ""])
def test_a_move_or_a_slip_for_a_new_game_names_no_command(text):
    assert named_by(text, COMMANDS) is None
