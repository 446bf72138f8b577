"""An ended game is compressed, and loses nothing by it."""

from random import Random

import pytest

from benchmarks.population import populate_finished
from tests.kit.games import running_game
from tgbot.chat.profiles import Venue
from tgbot.features.lesson.documents import LessonMatch
from tgbot.features.matchmaking.documents import StrangersMatch
from tgbot.features.ratings.documents import Predictions
from tgbot.features.ratings.rules import Prediction
from tgbot.games.documents import compression
from tgbot.games.documents.match import GroupMatch, Match, PrivateMatch, SoloMatch
from tgbot.games.documents.notation import write_move
from tgbot.rules.clock import QuietHours
from tgbot.rules.house_rules import Answers, Deck, HouseRules, Questions
from tgbot.rules.options import Options
from tgbot.rules.player import FORGOTTEN, Level, Player
from tgbot.store.database import Database, UnreadableData
from tgbot.store.documents import Section

PEOPLE = (Player(2**52, 'س"ا\\را 🌸'), FORGOTTEN, Player(-1, level=Level.EXPERT), Player(7, "\0"))


def read_back(match):
    decoded = Match.decode("game:x", match.encode())
    for section in match.sections:  # One that holds only defaults is made when it is asked for.
        section.of(decoded)
    return decoded


def any_match(seed):
    game, random = running_game(seed), Random(seed)
    rules = HouseRules(*(random.choice(list(each)) for each in (Deck, Questions, Answers)))
    match = random.choice([GroupMatch, PrivateMatch, SoloMatch, LessonMatch, StrangersMatch])(
        id="abcdefghij",
        mascot="owl",
        venue=random.choice([None, Venue(-1001, None, "\0"), Venue(-5, 7, "")]),
        players=PEOPLE[: len(game.deal.codes)],
        options=Options(rules, 120, random.random() < 0.5, random.random() < 0.5),
        deal=game.deal,
        moves=[write_move(move) for move, _ in game.history],
        quiet=random.choice([QuietHours(), QuietHours(1, 2, "UTC+3")]),
        hinted=[1] * (seed % 2),
        deadline=seed,
    )
    for section in Section.__subclasses__():
        if section.stored_in == Match.kind:
            section.of(match)
    Predictions.of(match).by_spectator = {909: Prediction("نگار", 1)} if seed % 2 else {}
    return match


def test_an_ended_game_comes_back_whole():
    for match in map(any_match, range(60)):
        assert read_back(match) == match
        assert b'"deal"' in match.encode(), "a running game is not compressed"
        match.cancelled = True
        assert b'"deal"' not in match.encode()
        assert read_back(match) == match


def test_a_field_that_nothing_lists_survives():
    text = '{"format":3,"options":{"rules":{"jokers":"دو"}},"moves":["0 shout"]}'.encode()
    assert compression.expand(compression.compress(text)) == text


def test_every_id_stays_where_a_search_finds_it():
    match = any_match(1)
    match.cancelled, match.cancelled_by = True, (Player(808, "admin"),)
    assert {2**52, 808, 909} <= set(map(int, match.encode().partition(b"\0")[0].split()[1:]))


@pytest.mark.parametrize("lost", [slice(-40, -39), slice(-8, None)], ids=["a byte", "its end"])
def test_damage_inside_the_compressed_part_is_noticed(lost):
    match = any_match(1)
    match.cancelled = True
    stored = bytearray(match.encode())
    del stored[lost]
    with pytest.raises(UnreadableData):
        Match.decode("game:x", bytes(stored))


async def test_a_long_duel_in_a_group_with_a_long_name_takes_under_600_bytes(redis_server):
    database = Database.at(redis_server.url, "1234567890")
    await populate_finished(database, 50)
    await database.close()
    client = redis_server.client
    assert max(map(client.memory_usage, client.keys("*game:*"))) < 520, "Redis adds 80 to this"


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
