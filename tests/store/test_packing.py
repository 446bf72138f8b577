from itertools import product
from random import Random

from tests.kit.games import running_game
from tgbot.rules.cards import CARDS
from tgbot.rules.clock import QuietHours
from tgbot.rules.house_rules import Answers, Deck, HouseRules, Questions
from tgbot.rules.lobby import Options
from tgbot.rules.modes import Mode
from tgbot.rules.moves import Ask, Guess, Miss, Resign
from tgbot.rules.player import FORGOTTEN, Level, Player
from tgbot.rules.predictions import Prediction
from tgbot.rules.question import Question, Reference, Relation, Subject, references
from tgbot.store import packing
from tgbot.store.documents import Match, Venue
from tgbot.store.notation import write_move


def test_every_move_comes_back():
    cited = [
        *references((1, 2, 4, 7, 9, 11), Questions.TABLE).values(),
        Reference((5, 0, 3)),
        Reference((5,), (4, 3)),
    ]
    cited += (Reference(number=number) for number in range(34))
    moves = [
        *(Ask(3, 2, Question(*parts)) for parts in product(Subject, Relation, cited)),
        *(Guess(0, 3, code) for code in product(CARDS, repeat=3)),
        *(kind(seat) for kind in (Miss, Resign) for seat in range(4)),
    ]
    lines = list(map(write_move, moves))
    assert [packing._unpacked_move(packing._packed_move(line)) for line in lines] == lines


def test_an_ended_game_comes_back_whole():
    people = (
        Player(2**52, 'س"ا\\را 🌸'),
        FORGOTTEN,
        Player(-1, level=Level.EXPERT),
        Player(7, "ended"),
    )
    for seed in range(60):
        game, random = running_game(seed), Random(seed)
        rules = HouseRules(*(random.choice(list(each)) for each in (Deck, Questions, Answers)))
        match = Match(
            id="abcdefghij",
            mascot="owl",
            venue=random.choice([None, Venue(-1001, None, "ended"), Venue(-5, 7, "")]),
            players=people[: len(game.deal.codes)],
            options=Options(rules, 120, random.random() < 0.5, random.random() < 0.5),
            deal=game.deal,
            mode=random.choice([mode for mode in Mode if mode is not Mode.DAILY]),
            moves=[write_move(move) for move, _ in game.history],
            quiet=random.choice([QuietHours(), QuietHours(1, 2, "UTC+3")]),
            predictions={9: Prediction("نگار", 1)} if seed % 2 else {},
            hinted=[1] * (seed % 2),
            deadline=seed,
        )
        assert Match.decode("game:x", match.encode()) == match
        assert b'"moves"' in match.encode(), "a running game is not packed"
        match.cancelled = True
        assert b'"moves"' not in match.encode()
        assert Match.decode("game:x", match.encode()) == match


async def test_a_played_duel_takes_under_600_bytes_and_still_serves(stage, group, redis_server):
    first, second = await stage.game(2)
    for _ in range(7):
        await first.plays("کارت وسطیت زوجه؟")
        await second.plays("جمع کارت‌هات زوجه؟")
    await first.guesses(second.code)
    await second.taps("یه دست دیگه", group)
    assert redis_server.client.memory_usage(f"{stage.database.prefix}game:{stage.game_id}") < 500
    assert len((await stage.record())["moves"]) == 15
    await first.taps("مرور بازی")
    assert "بهترین سؤالت" in first.sees
    await first.taps("تاریخچه")
    assert "صفحهٔ ۲ از ۲" in first.sees
