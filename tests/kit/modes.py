"""Getting into each mode by its buttons."""

from tests.kit.duels import running, win
from tests.kit.reading import bot_messages, buttons_of, fa
from tests.kit.riddles import riddle_in
from tgbot.chat.profiles import User
from tgbot.features.matchmaking.documents import RatedPlayer
from tgbot.store.transaction import Transaction


async def seek(*friends, pace="سریع"):
    for friend in friends:
        await friend.says("/play")
        await friend.taps(pace)


async def have_met_enough(stage, *friends):
    """A short cut past the five opponents that the bot-wide table asks for."""
    for friend in friends:
        await friend.says("/start")
        store = Transaction(stage.database, 0)
        user = await store.get(User, friend.id)
        RatedPlayer.of(user).has_met_enough = True
        store.put(user)
        await store.commit()


async def sign_up(stage, count, chat=None):
    chat = chat or stage.group
    stage.more_friends(*(f"مهمان {chr(0x645) * n}" for n in range(1, count - 4)))
    friends = stage.friends[:count]
    for friend in friends:
        await friend.says("/start")
    await friends[0].says("/tournament", chat)
    for friend in friends[1:]:
        await friend.taps("🙋", chat)
    return friends


async def begun(stage, count, *options, chat=None):
    friends = await sign_up(stage, count, chat)
    for label in (*(("⚙️", *options) if options else ()), "▶️"):
        await friends[0].taps(label, chat or stage.group)
    return friends


async def finish_round(stage):
    for record in await running(stage):
        await win(stage, record)
    await stage.wait(1)


async def finish_all(stage):
    while await running(stage):
        await finish_round(stage)


async def win_next(stage, friend, before):
    """The friend wins the one game that has begun since those."""
    (record,) = [record for record in await running(stage) if record not in before]
    await win(stage, record, friend)


async def a_bit_of_everything(stage, friend):
    """Leaves the friend named in every kind of document."""
    group, other = stage.group, stage.friends[0]
    await friend.says("/daily", group)
    await friend.taps("🗝", group)
    await friend.guesses((await friend.tries())[-1]["code"])
    await friend.taps("🔔")
    before = await running(stage)
    await have_met_enough(stage, friend)
    await seek(friend, other)
    await win_next(stage, friend, before)
    await other.says("/newgame", group)
    await friend.says("/join", group)
    await other.says("/begin", group)
    await win_next(stage, friend, before)
    await friend.says("/top")
    await friend.taps("اسمم باشه")
    card = await friend.sends_inline(group, "challenge")
    await stage.friends[2].presses(card, buttons_of(card)[0])
    await friend.says("/nextgame", group)
    await friend.says("/riddle")
    await friend.says("/riddle", group)
    card = bot_messages(group)[-1]
    await friend.replies(fa(*(await riddle_in(stage, card)).code), card)
    await begun(stage, 4)
    await seek(friend, pace="سر فرصت")
