"""A group's card for the day, its morning post, and a player's nudge."""

import pytest

from tests.kit.reading import bot_messages, fa, last_text, text_of
from tgbot.rules.clock import DAY, HOUR
from tgbot.store.queues.queue import OUTBOX, Priority, Queue


async def by_the_card(friend, chat, questions=0, *, right=True):
    await friend.taps("🗝", chat)
    return await friend.plays_daily(questions, right=right)


def new_messages(stage, chat):
    return [c for c in stage.sent("sendMessage", "sendPhoto") if c.parameters["chat_id"] == chat.id]


async def test_one_card_ranks_those_who_came_by_it(stage, sara, ali, maryam, group):
    reza, negar = stage.friends[3:]
    assert "هنوز کسی" in await sara.says("/daily", group)
    await by_the_card(sara, group, 2)
    await by_the_card(ali, group, 1)
    await by_the_card(maryam, group, 4)  # Her code has a par of 9, and theirs of 7.
    await by_the_card(reza, group, right=False)
    await negar.plays_daily()
    assert len(new_messages(stage, group)) == 1
    assert last_text(group).splitlines()[3:7] == [
        "🥇 Ali: ۱۴ امتیاز، دقت ۱۰۰٪",
        "🥈 سارا: ۱۳ امتیاز، دقت ۵۰٪",
        "🥉 مریم: ۱۳ امتیاز، دقت ۲۵٪",
        "▫️ رضا: ۰ امتیاز",
    ]
    assert "نگار" not in last_text(group)
    for _ in range(2):
        assert "بین ۵ نفر اول شدی" in await negar.taps("🗝", group)
    assert "🥇 نگار: ۱۵ امتیاز در ۱ روز" in await ali.says("/daily", group)
    assert len(bot_messages(group)) == 1


async def test_a_late_result_goes_to_its_own_days_card_and_month(stage, sara, ali, group):
    await stage.wait_until("2026-01-19T12:00+03:30")
    await sara.says("/daily", group)
    await by_the_card(sara, group, 1)
    await stage.wait(DAY)
    await sara.says("/daily", group)
    await sara.taps("🗝", group)
    await stage.wait(DAY)
    await stage.restart()
    await ali.says("/daily", group)
    await by_the_card(ali, group)
    (late,) = [record for record in await sara.tries() if record["status"] == "running"]
    await sara.plays(fa(*late["code"]))
    _, last_of_dey, first_of_bahman = map(text_of, bot_messages(group))
    assert "۳۰ دی" in last_of_dey
    assert "جدول دی ۱۴۰۴\n🥇 سارا: ۲۹ امتیاز در ۲ روز" in last_of_dey
    assert "جدول بهمن ۱۴۰۴\n🥇 Ali" in first_of_bahman
    assert "سارا" not in first_of_bahman


async def test_a_result_counts_in_each_group_and_after_an_upgrade(stage, sara, group):
    small = stage.add_group(-5, "group")
    for chat in (group, small):
        await sara.says("/daily", chat)
        await sara.taps("🗝", chat)
    upgraded = stage.world.upgrade(small, -1005)
    stage.world.announce_upgrade(small, sara.person)
    await sara.plays_daily()
    assert "سارا: ۱۵" in last_text(group)
    assert "سارا: ۱۵" in last_text(upgraded)


async def test_a_new_name_and_being_forgotten_reach_the_card(stage, sara, ali, group):
    await sara.says("/daily", group)
    await by_the_card(sara, group)
    await by_the_card(ali, group)
    sara.person.name = "<b>سارینا"
    assert "<b>سارینا: ۱۵" in await sara.says("/daily", group)
    await sara.says("/forgetme")
    await sara.taps("✅")
    assert "سارینا" not in last_text(group)
    assert "Ali" in last_text(group)


async def test_nothing_comes_unasked(stage, sara, group):
    await sara.says("/daily", group)
    await by_the_card(sara, group)
    stage.calls.clear()
    for _ in range(3):
        await stage.wait(DAY)
    assert stage.sent("sendMessage") == []


async def test_the_morning_post_is_an_admins_choice_and_stops_when_ignored(stage, sara, ali, group):
    await sara.says("/settings", group)
    await sara.taps("⚙️", group)
    assert "ادمین" in await ali.taps("هر صبح", group)
    await sara.taps("هر صبح", group)
    await stage.wait_until("2026-01-06T07:59+03:30")
    assert bot_messages(group) == []
    await stage.restart()
    await stage.wait(HOUR + 60)
    assert "۱۶ دی" in last_text(group)
    await stage.wait(DAY)
    await ali.taps("🗝", group)
    for _ in range(10):
        await stage.wait(DAY)
    cards = [text_of(message) for message in bot_messages(group)]
    assert ["دیگه صبح‌ها" in card for card in cards] == [False] * 8 + [True]
    await sara.says("/settings", group)
    await sara.taps("⚙️", group)
    assert "فقط وقتی میاد" in last_text(group)


async def test_the_morning_post_keeps_to_its_topic_and_zone_and_can_be_stopped(stage, sara, group):
    group.topics = {7: True}
    await sara.says("/settings Toronto", group, 7)
    await sara.taps("هر صبح", group)
    await stage.wait_until("2026-01-05T12:00+03:30")
    await sara.says("/daily", group, 7)
    await stage.wait_until("2026-01-05T09:01-05:00")
    await stage.wait_until("2026-01-06T07:59-05:00")
    assert len(bot_messages(group)) == 1, "the day had its card"
    await stage.wait(HOUR + 60)
    assert [message["message_thread_id"] for message in bot_messages(group)] == [7, 7]
    await sara.says("/settings", group, 7)
    await sara.taps("صبح‌ها نفرست", group)
    await stage.wait(HOUR)
    await stage.wait(2 * DAY)
    assert len(bot_messages(group)) == 2


@pytest.mark.parametrize(("opens", "cards"), [(10, 1), (13, 0)])
async def test_a_locked_group_is_offered_its_morning_card_until_noon(
    stage, sara, group, opens, cards
):
    await sara.says("/settings", group)
    await sara.taps("هر صبح", group)
    group.locked = True
    for hour in range(9, 16):
        await stage.wait_until(f"2026-01-06T{hour:02}:01+03:30")
        group.locked = hour < opens
    assert len(bot_messages(group)) == cards
    await stage.wait_until("2026-01-07T09:01+03:30")
    assert (len(bot_messages(group)), "۱۷ دی" in last_text(group)) == (cards + 1, True)


async def test_a_result_during_the_lock_comes_with_the_morning_card(stage, sara, ali, group):
    await sara.says("/daily", group)
    await sara.says("/settings", group)
    await sara.taps("هر صبح", group)
    group.locked = True
    await stage.wait_until("2026-01-06T07:00+03:30")
    await by_the_card(ali, group)
    await stage.wait_until("2026-01-06T09:01+03:30")
    group.locked = False
    await stage.wait(HOUR)
    assert ("۱۶ دی" in last_text(group), "Ali" in last_text(group)) == (True, True)


async def test_a_nudge_comes_only_on_a_day_not_yet_played_and_stops_when_ignored(stage, sara):
    await sara.plays_daily()
    await sara.taps("🔔")
    await stage.wait(DAY + 1)
    assert "۱۶ دی منتظرته" in sara.sees
    assert "۱ روز پشت هم" in sara.sees
    await stage.wait_until("2026-01-07T08:00+03:30")
    await sara.plays_daily()
    await stage.restart()
    stage.calls.clear()
    await stage.wait(2 * HOUR)
    assert new_messages(stage, sara) == []
    for _ in range(10):
        await stage.wait(DAY)
    nudges = [call.parameters["text"] for call in new_messages(stage, sara)]
    assert ["دیگه یادت نمی‌اندازم" in nudge for nudge in nudges] == [False] * 6 + [True]
    await sara.says("/settings")
    assert any(label.startswith("🔔") for label in sara.buttons)


async def test_a_nudge_can_be_stopped_and_never_follows_a_block(stage, sara, ali):
    for friend in (sara, ali):
        await friend.says("/settings")
        await friend.taps("🔔")
    await stage.wait(DAY + 1)
    await sara.taps("🔕")
    stage.world.set_blocked(ali.person, True)
    await stage.settle()
    stage.calls.clear()
    await stage.wait(DAY)
    assert [call for call in stage.calls if call.method == "sendMessage"] == []


async def test_nudges_and_morning_posts_are_bulk(stage, sara, group, monkeypatch):
    await sara.says("/settings", group)
    await sara.taps("هر صبح", group)
    await stage.wait(HOUR)
    await sara.says("/settings")
    await sara.taps("🔔")
    priorities, read_after = [], Queue.read_after

    async def noting(queue, *arguments):
        found = await read_after(queue, *arguments)
        if queue.name == OUTBOX:
            priorities.extend(entry.priority for entries in found.values() for entry in entries)
        return found

    monkeypatch.setattr(Queue, "read_after", noting)
    await stage.restart()
    await stage.wait_until("2026-01-06T11:00+03:30")
    assert priorities == [Priority.BULK] * 2


async def test_a_nudge_never_comes_in_the_days_last_two_hours(stage, sara):
    await stage.wait_until("2026-01-05T23:55+03:30")
    await sara.says("/settings")
    await sara.taps("🔔")
    await stage.wait_until("2026-01-06T22:01+03:30")
    assert "۱۶ دی منتظرته" in sara.sees


async def test_whoever_leaves_before_finishing_is_not_ranked(stage, sara, ali, group):
    await sara.says("/daily", group)
    await ali.taps("🗝", group)
    stage.world.leave(ali.person, group)
    await ali.plays_daily()
    assert "Ali" not in last_text(group)
