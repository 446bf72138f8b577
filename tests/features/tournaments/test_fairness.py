"""An organiser has no way to a medal but by playing."""

import re

import pytest

from tests.kit.duels import players_of, running, win
from tests.kit.modes import begun, finish_round, sign_up
from tests.kit.reading import all_text, bot_messages, last_text, shows, text_of
from tgbot.rules.clock import MINUTE

TWO_MINUTES = "۲ دقیقه"


async def playing(stage):
    return {friend for record in await running(stage) for friend in players_of(stage, record)}


@pytest.mark.parametrize("has_withdrawn", [False, True])
@pytest.mark.parametrize("status", ["member", "creator"])
async def test_no_entrant_can_stop_it(stage, sara, group, status, has_withdrawn):
    group.members[sara.id] = status
    await begun(stage, 4)
    (own,) = [record for record in await running(stage) if sara in players_of(stage, record)]
    await win(stage, own, sara)
    if has_withdrawn:
        await sara.taps("🚪", group)
        await sara.taps("✅", group)
    assert "خودش توش نبوده" in await sara.taps("🛑", group)
    assert "خودش توش نبوده" in await sara.taps_data(f"stop!:{own['tournament']}:0:")
    assert len(await running(stage)) == 1


async def test_an_organiser_who_withdraws_hands_the_role_on(stage, sara, group):
    group.members[sara.id] = "member"
    await sign_up(stage, 5)
    await sara.taps("🚪", group)
    assert "برگزارکننده: Ali" in all_text(group)
    assert "دست برگزارکننده" in await sara.taps("▶️", group)


async def test_whoever_stopped_it_can_be_forgotten(stage, group, redis_server):
    await begun(stage, 4)
    admin = stage.friends[4]
    group.members[admin.id] = "administrator"
    await admin.taps("🛑", group)
    await admin.taps("✅", group)
    await admin.plays("/forgetme")
    assert "نگار" not in stage.stored(redis_server)


async def test_a_change_of_options_is_told_to_those_signed_up(stage, sara, ali, group):
    await sign_up(stage, 4)
    await sara.taps(TWO_MINUTES, group)
    assert "عوض شد" in ali.sees
    assert f"مهلت هر نوبت: {TWO_MINUTES}" in ali.sees
    assert "عوض شد" not in sara.has_seen


async def test_many_changes_are_told_together(stage, sara, ali, group):
    await sign_up(stage, 4)
    for label in (TWO_MINUTES, "۲۴ ساعت") * 4 + ("۱۵ دقیقه",):
        await sara.taps(label, group)
    await stage.wait(MINUTE + 1)
    assert ali.has_seen.count("عوض شد") == 4
    assert "مهلت هر نوبت: ۱۵ دقیقه" in ali.sees


async def test_a_short_clock_pairs_nobody_who_is_asleep(stage, sara, group):
    _, *others, sleeper = await sign_up(stage, 5)
    await stage.wait_until("2026-01-06T03:00+03:30")
    await sara.taps(TWO_MINUTES, group)
    assert "از بقیه پرسیدم" in await sara.taps("▶️", group)
    await stage.wait(6 * MINUTE)
    assert "حداقل ۴ نفر باید حاضر" in await sara.taps("▶️", group)
    assert await stage.records() == []
    assert "هستی؟" in sleeper.sees
    await others[0].taps("🙋")
    for friend in others[1:]:
        await friend.taps("🙋", group)
    await sara.taps("▶️", group)
    assert await playing(stage) == {sara, *others}
    assert "بدون تو شروع شد" in sleeper.sees
    assert not any(shows(friend.chat, "🙋") for friend in stage.friends)


@pytest.mark.parametrize("answering", [1, 2])
async def test_nobody_is_left_out_without_being_asked(stage, sara, group, answering):
    friends = await sign_up(stage, 6)
    await sara.taps(TWO_MINUTES, group)
    await stage.wait(11 * MINUTE)
    for friend in friends[1:4]:
        await friend.taps("🙋", group)
    for _ in range(2):
        await sara.taps("▶️", group)
    assert await stage.records() == []
    for friend in friends[4 : 4 + answering]:
        await friend.taps("🙋")
    if answering == 1:
        await stage.wait(2 * MINUTE + 1)
    assert len(await running(stage)) == 1 + answering
    assert ("بدون تو" in friends[5].has_seen) is (answering == 1)


async def test_an_admin_who_entered_gains_no_say_by_forgetme(stage, sara, group):
    await begun(stage, 4)
    await sara.plays("/forgetme")
    (other,) = await running(stage)
    assert "خودش توش نبوده" in await sara.taps("🛑", group)
    await sara.taps_data(f"cancel!:{other['id']}:0:", group)
    assert await running(stage) == [other]


async def test_a_bye_alone_wins_no_medal(stage, group):
    await begun(stage, 5)
    first_round = await running(stage)
    (resting,) = set(stage.friends) - await playing(stage)
    await win(stage, first_round[0])
    for friend in (*players_of(stage, first_round[0]), *players_of(stage, first_round[1])):
        stage.world.leave(friend.person, group)
    await stage.settle()
    await stage.wait(1)
    medallists = re.findall("[🥇🥈🥉] (.*):.*امتیاز", last_text(group))
    assert len(medallists) == 2
    assert resting.person.name not in medallists


async def test_five_who_lose_one_still_all_meet(stage, group):
    await begun(stage, 5)
    leaver, _ = players_of(stage, (await running(stage))[0])
    stage.world.leave(leaver.person, group)
    await stage.settle()
    while await running(stage):
        await finish_round(stage)
    met = {frozenset(players_of(stage, record)) for record in await stage.records()}
    assert sum(leaver not in pair for pair in met) == 6
    assert "بعد از ۴ دور تموم شد" in text_of(bot_messages(group)[-1])


async def test_a_roll_call_that_is_answered_late_still_begins_it(stage, sara, group):
    friends = await sign_up(stage, 4)
    await sara.taps(TWO_MINUTES, group)
    await stage.wait(15 * MINUTE)
    await sara.taps("▶️", group)
    await stage.wait(2 * MINUTE + 10)
    for friend in friends[1:]:
        await friend.taps("🙋")
    assert await playing(stage) == set(friends)
