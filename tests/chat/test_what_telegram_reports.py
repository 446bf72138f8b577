"""Members' records, admins, being added, service messages and private topics."""

import re

import pytest

from tests.kit.faults import fail
from tests.kit.reading import all_text, bot_messages, last_text
from tgbot.playground.errors import ApiError
from tgbot.playground.state import membership
from tgbot.playground.world import ANONYMOUS_ADMIN, LINKED_CHANNEL
from tgbot.rules.clock import MINUTE
from tgbot.ui.language import language, plain
from tgbot.util.languages import LANGUAGES

OPTIONAL = {
    name for status in ("creator", "administrator", "restricted") for name in membership({}, status)
} - {"user", "status", "can_send_messages", "is_member"}
WHAT_TO_DO, ADMINS_ONLY = "من رو ادمین کن", "فقط دست ادمین"


def welcomes(*chats):
    opening = plain(language("fa")("welcome.group")).splitlines()[0]
    return sum(all_text(chat).count(opening) for chat in chats)


@pytest.mark.parametrize("missing", [{"can_edit_tag"}, OPTIONAL], ids=["one", "all"])
async def test_a_missing_field_that_is_not_used_never_matters(stage, sara, ali, group, missing):
    stage.world.missing_fields = missing
    group.members[ali.id] = "restricted"
    await stage.game(3)
    assert "تنظیمات گروه" in await sara.says("/settings", group)

    ban = {
        "chat": group.to_json(),
        "from": {"id": 105, "first_name": "نگار"},
        "old_chat_member": stage.world.member({"id": ali.id}, "restricted"),
        "new_chat_member": stage.world.member({"id": ali.id}, "kicked"),
        "invite_link": {},
    }
    stage.world.updates.add("chat_member", ban)
    stage.world.set_bot_status(group, sara.person, "restricted")
    await stage.settle()
    match = await stage.match()
    assert (match.game.out, match.display.is_lost) == ((match.seat_of(ali.id),), True)
    stage.calls.clear()  # The emulator's own replies broke the reference, on purpose.


async def test_a_tap_and_a_message_need_only_what_is_used(stage, sara):
    await sara.says("/start")
    sender, place = {"id": sara.id, "first_name": "سارا"}, {"chat": sara.chat.to_json()}
    markup = {"inline_keyboard": [[{"callback_data": "rules::0:"}]]}
    tapped = place | {"message_id": 2, "reply_markup": markup}
    tap = {"id": "1", "from": sender, "data": "rules::0:", "message": tapped}
    stage.world.updates.add("callback_query", tap)
    stage.world.updates.add(
        "message", place | {"message_id": 9, "from": sender, "text": "/privacy"}
    )
    before = len(bot_messages(sara.chat))
    await stage.settle()
    assert len(bot_messages(sara.chat)) == before + 2
    stage.calls.clear()


@pytest.mark.parametrize("how", ["hidden members", "a failure"])
async def test_the_admin_list_is_tried_when_a_member_cannot_be_looked_up(
    stage, sara, ali, group, how
):
    group.hides_members = how == "hidden members"
    if how == "a failure":
        fail(stage, ("getChatMember",), ApiError(500, "Internal Server Error"))
    assert "تنظیمات گروه" in await sara.says("/settings", group)
    assert WHAT_TO_DO in await ali.says("/settings", group)


@pytest.mark.parametrize(("status", "bot"), [("member", "member"), ("left", "administrator")])
async def test_a_member_who_is_surely_no_admin_is_told_just_that(stage, ali, group, status, bot):
    group.members |= {ali.id: status, stage.world.bot["id"]: bot}
    reply = await ali.says("/settings", group)
    assert (ADMINS_ONLY in reply, WHAT_TO_DO in reply) == (True, False)


async def test_an_anonymous_admins_tap_is_told_what_to_do_and_that_works(stage, sara, group):
    group.anonymous = [sara.id]
    stage.world.write_as_chat(ANONYMOUS_ADMIN, group, "/settings")
    await stage.settle()
    assert WHAT_TO_DO in await sara.taps("سریع", group)
    stage.world.set_bot_status(group, sara.person, "administrator")
    await sara.taps("از همه ۶ تا", group)
    assert "از هر عدد ۶ تا" in last_text(group)


async def test_an_admin_who_cannot_be_confirmed_is_told_so_when_cancelling(stage, group):
    await stage.game(2)
    admin = stage.friends[3]
    group.members[admin.id] = "administrator"
    fail(stage, ("getChatMember", "getChatAdministrators"), ApiError(502, "Bad Gateway"))
    assert WHAT_TO_DO in await admin.says("/cancel", group)


@pytest.mark.parametrize("kind", ["group", "supergroup"])
async def test_the_add_to_group_link_brings_one_welcome_each_time(stage, sara, kind):
    chat = stage.world.add_group(-5, "تازه", [sara.person], kind)
    for times in (1, 2, 3):
        stage.world.add_by_link(sara.person, chat, "play")
        await stage.settle()
        await stage.wait(10)
        assert (len(stage.sent("sendMessage")), welcomes(chat)) == (times, 1)


async def test_the_link_is_answered_in_a_group_that_the_bot_has_long_been_in(stage, sara, group):
    stage.world.add_by_link(sara.person, group, "play")
    await stage.settle()
    assert welcomes(group) == 1


async def test_a_supergroup_that_hides_its_service_messages_is_welcomed_too(stage, sara, group):
    stage.world.announce_joining(group, sara.person)
    await stage.settle()
    await stage.wait(5)
    assert welcomes(group) == 1


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("joining", ["before", "after"])
async def test_an_upgrade_brings_no_second_welcome(stage, sara, joining, known):
    old = stage.add_group(-5, "group")
    if known:
        stage.world.add_by_link(sara.person, old, "play")
        await stage.settle()
    await stage.wait(5 * MINUTE)
    new = stage.world.upgrade(old, -1005)
    if not known:
        await sara.says("/newgame", new)
    steps = [(stage.world.announce_joining, new), (stage.world.announce_upgrade, old)]
    for step, chat in steps if joining == "before" else reversed(steps):
        step(chat, sara.person)
        await stage.settle()
    await stage.wait(MINUTE)
    assert welcomes(old, new) == known


async def test_a_bot_that_was_removed_is_welcome_again_even_after_an_upgrade(stage, sara):
    old = stage.add_group(-5, "group")
    await stage.lobby(1, old)
    new = stage.world.upgrade(old, -1005)
    stage.world.announce_upgrade(old, sara.person)
    for status in ("kicked", "member"):
        stage.world.set_bot_status(new, sara.person, status)
        stage.world.tap(sara.person, new.post(0, stage.world.bot, text="x"), "nonsense")
        await stage.settle()
    assert welcomes(new) == 1


@pytest.mark.parametrize(
    ("before", "after"), [("member", "administrator"), ("restricted", "member")]
)
async def test_a_bot_added_where_it_cannot_write_says_hello_once_it_can(stage, sara, before, after):
    chat = stage.world.add_group(-5, "تازه", [sara.person])
    chat.locked = before == "member"
    for status in (before, after):
        stage.world.set_bot_status(chat, sara.person, status)
        await stage.settle()
    await stage.wait(MINUTE)
    assert welcomes(chat) == 1


@pytest.mark.parametrize("then", ["promoted", "upgraded"])
async def test_a_reply_that_a_lock_refused_brings_no_second_welcome(stage, sara, then):
    chat = new = stage.world.add_group(-5, "تازه", [sara.person], "group")
    stage.world.set_bot_status(chat, sara.person, "member")
    await stage.settle()
    await stage.wait(5 * MINUTE)
    chat.locked = True
    await sara.says("/rules", chat)
    if then == "promoted":
        stage.world.set_bot_status(chat, sara.person, "administrator")
    else:
        new = stage.world.upgrade(chat, -1005)
        stage.world.announce_upgrade(chat, sara.person)
        stage.world.announce_joining(new, sara.person)
    await stage.settle()
    await stage.wait(MINUTE)
    assert welcomes(*{each.id: each for each in (chat, new)}.values()) == 1


@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_command_shown_in_a_group_names_the_bot_and_names_stay(sara, group, code):
    sara.person.name = "/help"
    for command in (f"language {code}", "help", "join", "board", "privacy", "settings nowhere"):
        await sara.says(f"/{command}", group)
    shown = re.findall(r"/[a-z]+(@\w+)?", all_text(group))
    assert (len(shown), set(shown)) == (7, {"@BreakTheCodeBot"})
    assert "/help@" not in await sara.says("/stats", group)
    assert set(re.findall(r"/[a-z]+(@\w+)?", await sara.says("/help"))) == {""}


async def test_a_pin_in_private_gets_silence(stage, sara):
    await sara.says("/start")
    stage.world.pin(sara.person, sara.chat, sara.latest)
    await stage.settle()
    assert len(bot_messages(sara.chat)) == 1


@pytest.mark.parametrize(
    ("content", "replies"),
    [
        ({"message_auto_delete_timer_changed": {"message_auto_delete_time": 60}}, 0),
        ({"forum_topic_created": {"name": "x", "icon_color": 1}}, 0),
        ({"something_new": True}, 0),
        ({"dice": {"emoji": "🎲", "value": 1}}, 1),
    ],
)
async def test_only_what_a_person_sent_is_answered(stage, sara, content, replies):
    sara.person.started = True
    stage.world.updates.add("message", sara.chat.post(1, sara.person.to_json(), **content))
    await stage.settle()
    assert len(bot_messages(sara.chat)) == replies
    stage.calls.clear()


@pytest.mark.parametrize("text", ["/rules", "/newgame", "/lesson", "/ask", "سلام"])
async def test_what_is_typed_in_a_private_topic_is_answered_there(sara, text):
    sara.chat.topics = {7: True}
    await sara.says(text, thread=7)
    assert {message.get("message_thread_id") for message in bot_messages(sara.chat)} == {7}


async def test_so_is_a_tap_and_a_deleted_topic_loses_nothing(sara):
    sara.chat.topics = {7: True}
    await sara.says("/start", thread=7)
    await sara.taps("🤖")
    assert sara.latest["message_thread_id"] == 7
    sara.chat.topics.clear()
    assert "راهنما" in await sara.says("/help", thread=7)


async def test_the_bots_own_inline_card_is_not_read_as_a_move(stage):
    first, _ = await stage.game(2)
    before = bot_messages(first.chat)
    await first.sends_inline(first.chat, "challenge")
    await stage.settle()
    assert bot_messages(first.chat) == before


async def test_an_album_gets_one_reply(stage, sara):
    await sara.says("/start")
    before = len(bot_messages(sara.chat))
    for count in (1, 2):
        stage.world.send_album(sara.person, sara.chat, 10)
        await stage.settle()
        assert len(bot_messages(sara.chat)) == before + count


@pytest.mark.parametrize("command", ["/daily", "/newgame", "/top"])
async def test_a_command_in_a_posts_comments_is_answered_there(stage, sara, group, command):
    await sara.says("/start")
    stage.world.write_as_chat(LINKED_CHANNEL, group, "پست تازه")
    post = group.messages[max(group.messages)]
    await sara.replies(command, post)
    assert bot_messages(group)[-1].get("message_thread_id") == post["message_id"]


async def test_in_an_ordinary_chain_of_replies_the_bot_answers_the_command(stage, sara, ali, group):
    await ali.says("شام چی بخوریم؟", group)
    await ali.replies("پیتزا", group.messages[max(group.messages)])
    await sara.replies("/top", group.messages[max(group.messages)])
    assert bot_messages(group)[-1]["reply_to_message"]["text"] == "/top"


async def test_a_game_stays_in_its_posts_comments(stage, sara, ali, maryam, group):
    stage.world.write_as_chat(LINKED_CHANNEL, group, "پست تازه")
    post = group.messages[max(group.messages)]
    await sara.says("/start")
    await sara.replies("/newgame", post)
    stage.world.write_as_chat(LINKED_CHANNEL, group, "پست بعدی")
    await maryam.replies("/newgame", group.messages[max(group.messages)])
    await ali.taps("🙋", group)
    await sara.taps("▶️", group)
    await maryam.says("/board", group)
    assert maryam.find("🕹", group)[0]["message_thread_id"] == post["message_id"]
