"""What a duel of 16 moves writes to Telegram, played in each way: `make writes`."""

import asyncio
from collections import Counter
from tempfile import TemporaryDirectory

from tests.kit.friend import ANY_QUESTION, Friend
from tests.kit.reading import bot_messages, fa
from tests.kit.redis_server import RedisServer
from tests.kit.stage import EVERY_MOVE, RESULTS_ONLY, Stage
from tgbot.playground.emulator import Call
from tgbot.rules.clock import HOUR

QUESTIONS = 15
ANY_NUMBER = ""
"""Every label holds it, so the first button is tapped."""
WAYS = {
    "live board": {},
    "live board, a move every 2 hours": {"pause": 2 * HOUR},
    "live board, played with 🕹": {"in_group": True},
    "live board, every other move planned": {"plans": True},
    "every move": {"news": EVERY_MOVE},
    "results only": {"news": RESULTS_ONLY},
}


async def duel(
    redis_url: str, news: str = "", pause: int = 0, *, in_group: bool = False, plans: bool = False
) -> Counter[str]:
    """From /newgame to the result, between two who have met the bot before."""
    async with Stage(redis_url).running() as stage:
        for friend in stage.friends[:2]:
            await friend.says("/start")
        if news:
            await stage.choose_news(news)
        counts, first_update = Counter[str](), stage.world.updates.next_id
        stage.emulator.observers.append(lambda call: counts.update(_kinds_of(stage, call)))
        players = await stage.game(2)
        for turn in range(QUESTIONS + 1):
            if plans and turn < QUESTIONS - 1:
                # Each pair of turns: the second player plans, and then the first moves.
                await players[1 - turn % 2].plays(ANY_QUESTION)
                continue
            await stage.wait(pause)
            player, labels = players[turn % 2], ("❓", "وسطی", "بزرگ‌تر از", ANY_NUMBER, "✅")
            if turn == QUESTIONS:
                labels = "🎯", *map(fa, players[0].code), "✅"
            await _play(player, labels, in_group=in_group)
        counts["updates"] = stage.world.updates.next_id - first_update
        counts["left in the group"] = len(bot_messages(stage.group))
        return counts


async def _play(player: Friend, labels: tuple[str, ...], *, in_group: bool) -> None:
    if in_group:
        await player.taps("🕹", player.stage.group)
    for label in labels:
        await (player.taps_panel(label) if in_group else player.taps(label))


def _kinds_of(stage: Stage, call: Call) -> list[str]:
    chat = stage.world.state.chats.get(call.parameters.get("chat_id"))
    if chat is None or call.method.startswith("get"):
        return []
    if "phemeral" in call.method or "ephemeral_message_parameters" in call.parameters:
        return ["ephemeral"]
    if call.method == "deleteMessage":
        return ["deletions"]
    is_new, last_acted = (
        call.method.startswith("send"),
        max(c.acted_at for c in stage.world.state.chats.values()),
    )
    return [
        "new" if is_new else "edits",
        *(["paced"] if chat.acted_at < last_acted else []),
        *(["new in the group"] if is_new and chat.id < 0 else []),
    ]


async def main() -> None:
    with TemporaryDirectory() as folder, RedisServer(folder, durable=False) as redis:
        for name, way in WAYS.items():
            print(f"{name}: {dict(sorted((await duel(redis.url, **way)).items()))}")


if __name__ == "__main__":
    asyncio.run(main())
