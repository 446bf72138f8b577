from collections import Counter
from random import Random

from tests.kit.duels import players_of, running, win
from tests.kit.reading import bot_messages, fa, text_of
from tgbot.rules.clock import DAY, MINUTE

TODAY = 33


def share(part, whole):
    return f"{fa(part)} از {fa(whole)} ("


async def test_the_figures_agree_with_a_seeded_month_of_play(stage, owner):
    random, people = Random(5), stage.more_friends(*(f"مهمان {'م' * n}" for n in range(1, 25)))
    groups = [stage.add_group(-2000 - n) for n in range(12)]
    active, finishers, tally = {owner: [0, TODAY]}, set(), Counter()
    for day in range(TODAY):
        host, guest = random.sample(people[: 3 + day], 2)
        await host.says("/help", group := random.choice(groups[: 1 + day // 3]))
        await host.says("/start")
        await stage.invite(host, guest)
        await host.taps("شروع بازی")
        (record,) = await running(stage)
        is_understood, is_finished = random.random() < 0.7, random.random() < 0.7
        await players_of(stage, record)[0].says("وسطیت زوجه؟" if is_understood else "قیمت دلار")
        await stage.wait(10 * MINUTE + 5)
        if is_finished:
            await win(stage, record)
            finishers |= {host, guest}
        for friend in () if is_finished else (host, guest):
            await friend.taps_data(f"cancel!:{record['id']}:0:")
        for each in (host, guest, group.id):
            active.setdefault(each, []).append(day)
        if TODAY - day < 30:
            tally.update(begun=1, finished=is_finished, unread=not is_understood)
        await stage.wait(DAY - 10 * MINUTE - 5)

    await owner.says("/admin")
    chart, card = bot_messages(owner.chat)[-2:]
    for period, length in (("امروز", 1), ("۷ روز اخیر", 7), ("۳۰ روز اخیر", 30)):
        seen = Counter(type(each) is int for each, on in active.items() if TODAY - on[-1] < length)
        assert f"{period}: {fa(seen[False])} بازیکن، {fa(seen[True])} گروه" in text_of(chart)
    begun, finished = tally["begun"], tally["finished"]
    came = {each: on for each, on in active.items() if each in people and TODAY - on[0] < 30}
    earlier = [on for on in came.values() if TODAY - on[0] >= 7]
    for expected in (
        f"{fa(begun)} شروع، {fa(finished)} تموم، {fa(begun - finished)} نیمه‌کاره؛ میانگین ۱۰ دقیقه",
        f"تموم کردن: {share(len(came.keys() & finishers), len(came))}",
        f"برگشتن: {share(sum(on[-1] - on[0] >= 7 for on in earlier), len(earlier))}",
        f"نفهمیدم: {share(tally['unread'], begun)}",
    ):
        assert expected in text_of(card)
    assert "photo" in chart


async def test_a_game_that_a_player_leaves_is_abandoned(stage, owner, sara):
    await stage.game(2)
    await sara.plays("/resign")
    assert "گروهی: ۱ شروع، ۰ تموم، ۱ نیمه‌کاره" in await owner.says("/admin")
