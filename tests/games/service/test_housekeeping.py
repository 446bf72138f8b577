"""What is tidied, bounded or carried along as people and games come and go."""

from tgbot.chat import users
from tgbot.features.forgetting.service import forget
from tgbot.features.lobbies.service import requests
from tgbot.games.service import cancelling, groups
from tgbot.games.service.moves import submit_move
from tgbot.rules.moves import Resign
from tgbot.rules.player import MAX_GAMES_PER_PLAYER


async def resign(club, match, user_id):
    await submit_move(club.work, match.id, user_id, Resign(match.seat_of(user_id)), 0)


async def test_games_that_are_gone_make_room_at_the_limit(club):
    match = await club.game(1, 2)
    user = (await club.member(1)).user
    user.games |= {f"gone{n}": "fox" for n in range(MAX_GAMES_PER_PLAYER - 1)}
    opened = await club.lobby(1)
    assert list(user.games) == [match.id, opened.id]


async def test_a_lobby_passes_to_the_next_person_when_its_creator_leaves(club):
    opened = await club.lobby(1, 2)
    await requests.leave(club.work, await club.member(1), opened.id)
    assert opened.lobby.creator == 2


async def test_whoever_leaves_their_own_invitation_can_open_another(club):
    opened = await club.lobby(1, 2, chat=None)
    await requests.leave(club.work, await club.member(1, chat=None), opened.id)
    assert (await club.lobby(1, chat=None)).id != opened.id


async def rematch_of_three(club):
    match = await club.game(1, 2, 3)
    for user_id in (1, 2):
        await resign(club, match, user_id)
    return await requests.rematch(club.work, await club.member(1), match.id)


async def test_a_rematch_does_not_wait_for_someone_who_left_it(club):
    opened = await rematch_of_three(club)
    await requests.join(club.work, await club.member(2), opened.id)
    await requests.leave(club.work, await club.member(2), opened.id)
    assert [player.id for player in opened.lobby.awaited] == [3]


async def test_the_rematch_of_a_game_that_lost_its_group_is_private(club):
    match = await club.game(1, 2)
    await groups.shut_out(club.work, await club.work.group(-1))
    await resign(club, match, 1)
    opened = await requests.rematch(club.work, await club.member(1, chat=None), match.id)
    assert opened.venue is None


async def test_a_forgotten_players_vote_goes_with_them(club):
    match = await club.game(1, 2, 3)
    voter = await club.member(1)
    await cancelling.agree_to_cancel(club.work, voter, match.id)
    await forget(club.work, voter.user)
    assert match.vote.voters == []


async def test_a_new_name_reaches_an_open_lobby(club):
    opened = await club.lobby(1, 2)
    await users.update_profile(club.work, 2, "نگار", in_private=False)
    assert opened.lobby.players[1].name == "نگار"


async def test_nobody_is_told_that_a_player_who_is_out_cannot_be_reached(club):
    match = await club.game(1, 2, 3)
    await resign(club, match, 1)
    await users.mark_unreachable(club.work, 1)
    assert club.events == ["Moved"]


async def test_leaving_the_group_gives_up_a_seat_in_its_lobby(club):
    opened = await club.lobby(1, 2)
    await groups.member_left(club.work, await club.work.group(-1), 2, by=2)
    assert [player.id for player in opened.lobby.players] == [1]


async def test_an_upgrade_keeps_a_game_begun_in_the_supergroup_before_the_bot_heard_of_it(club):
    old, early = await club.game(1, 2), await club.game(1, 2, chat=-1001)
    await groups.migrate(club.work, -1, -1001)
    assert set((await club.work.group(-1001)).games) == {old.id, early.id}
