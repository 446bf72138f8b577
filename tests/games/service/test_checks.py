"""Any transport gets the same refusals, because the use cases make them."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from tgbot.feature import Feature, Subscriber
from tgbot.features.lobbies.service import requests
from tgbot.features.settings import service as settings_service
from tgbot.games.events import GameEnded, Moved
from tgbot.games.service import advice, cancelling
from tgbot.games.service.moves import submit_move
from tgbot.rules.moves import Guess, Resign
from tgbot.rules.player import Level
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.queues.queue import OUTBOX, Queue


@contextmanager
def refused(reason):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.reason is reason


def winning_guess(match, seat=0):
    return Guess(seat, 1 - seat, match.deal.codes[1 - seat])


async def test_a_move_needs_its_game_its_player_and_its_turn(club):
    match = await club.game(1, 2)
    first, second = (player.id for player in match.players)
    for game_id, user_id, move, turn, reason in [
        ("nosuchgame", first, winning_guess(match), 0, Reason.UNKNOWN_GAME),
        (match.id, 9, winning_guess(match), 0, Reason.NOT_PLAYING),
        (match.id, second, winning_guess(match, 1), 0, Reason.NOT_YOUR_TURN),
        (match.id, second, winning_guess(match), 0, Reason.NOT_YOUR_TURN),
        (match.id, first, winning_guess(match), 1, Reason.STALE),
        (match.id, first, Resign(1), 0, Reason.NOT_YOUR_TURN),
    ]:
        with refused(reason):
            await submit_move(club.work, game_id, user_id, move, turn)
    assert (match.moves, club.events) == ([], [])
    await submit_move(club.work, match.id, first, winning_guess(match), 0)
    assert (match.game.winner, club.events) == (0, ["Moved", "GameScoring", "GameEnded"])


async def test_a_resignation_holds_on_any_turn(club):
    match = await club.game(1, 2)
    await submit_move(club.work, match.id, match.players[1].id, Resign(1), 7)
    assert match.game.winner == 0


async def test_without_subscribers_a_game_sends_nothing(club):
    opened = await club.lobby(1, 2)
    await requests.begin(club.work, await club.member(2), opened.id)
    assert club.events == ["LobbyOpened", "LobbyChanged", "LobbyChanged", "LobbyClosed", "Dealt"]
    assert await club.work.store.commit()
    assert (await Queue(club.database, OUTBOX).backlog()).depth == 0


async def test_subscribers_hear_their_own_events_in_order_and_share_the_transaction(club):
    match, heard = await club.game(1, 2), []

    def listener(name):
        async def handle(work, event):
            heard.append((name, work.store is club.work.store, event.match is match))

        return handle

    kinds = {"first": GameEnded, "move": Moved, "second": GameEnded}
    work = replace(
        club.work,
        features=Feature(subscribers=[Subscriber(k, listener(n)) for n, k in kinds.items()]),
    )
    await submit_move(work, match.id, match.players[0].id, winning_guess(match), 0)
    assert heard == [(name, True, True) for name in ("move", "first", "second")]


async def test_a_hint_is_for_the_player_on_turn_in_a_mode_that_has_hints(club):
    rated, friendly = await club.game(1, 2), await club.game(1, 2, chat=None)
    with refused(Reason.RATED_GAME):
        await advice.hint_for(club.work, rated.id, rated.players[0].id, 0)
    with refused(Reason.NOT_YOUR_TURN):
        await advice.hint_for(club.work, friendly.id, friendly.players[1].id, 0)
    ask, _ = await advice.hint_for(club.work, friendly.id, friendly.players[0].id, 0)
    assert (ask.player, ask.target) == (0, 1)


async def test_a_review_is_for_players_once_the_game_is_over(club):
    match = await club.game(1, 2)
    with refused(Reason.STILL_RUNNING):
        await advice.review_for(club.work, match.id, 1)
    await cancelling.agree_to_cancel(club.work, await club.member(9, admin=True), match.id)
    with refused(Reason.NOT_PLAYING):
        await advice.review_for(club.work, match.id, 9)


async def test_an_admin_has_no_say_in_another_groups_game_or_lobby(club):
    match, opened = await club.game(1, 2), await club.lobby(1)
    elsewhere = await club.member(9, chat=-2, admin=True)
    for request, game_id in [
        (cancelling.agree_to_cancel, match.id),
        (requests.close, opened.id),
        (requests.join, opened.id),
    ]:
        with refused(Reason.UNKNOWN_GAME):
            await request(club.work, elsewhere, game_id)


@pytest.mark.parametrize(
    ("request_", "arguments"),
    [
        (requests.begin, ()),
        (requests.leave, ()),
        (requests.set_option, ("notepad", "off")),
        (requests.add_computer, (Level.EASY, 2)),
        (requests.drop_computer, (2,)),
    ],
)
async def test_a_lobby_is_changed_only_by_people_seated_in_it(club, request_, arguments):
    opened = await club.lobby(1, 2)
    before = opened.lobby
    with refused(Reason.NOT_SEATED):
        await request_(club.work, await club.member(9, admin=True), opened.id, *arguments)
    with refused(Reason.ANONYMOUS):
        await request_(club.work, await club.member(1, anonymous=True), opened.id, *arguments)
    assert opened.lobby == before


@pytest.mark.parametrize(
    ("change", "arguments"),
    [
        (settings_service.set_default, ("notepad", "off")),
        (settings_service.set_quiet_hours, (1, 2)),
        (settings_service.set_zone, ("Berlin",)),
        (settings_service.set_language, ("en",)),
    ],
)
async def test_only_an_admin_changes_a_groups_settings(club, change, arguments):
    member = await club.member(1)
    before = member.group.encode()
    with refused(Reason.ADMINS_ONLY):
        await change(club.work, member, *arguments)
    assert member.group.encode() == before
    assert (await change(club.work, replace(member, admin=True), *arguments)).encode() != before


async def test_a_language_needs_a_catalogue(club):
    with refused(Reason.MALFORMED):
        await settings_service.set_language(club.work, await club.member(1, chat=None), "xx")


async def test_quiet_hours_are_hours_of_a_day(club):
    with refused(Reason.MALFORMED):
        await settings_service.set_quiet_hours(club.work, await club.member(1, admin=True), 0, 24)
