"""Who is told what as a game goes on."""

from tgbot.play.post import to_player, to_venue
from tgbot.play.work import Work
from tgbot.rules.game import Status
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Move
from tgbot.screens import news, turn
from tgbot.screens.language import DEFAULT_LANGUAGE, Language, language
from tgbot.screens.scene import MASCOTS
from tgbot.store.documents import Group, Match, User


async def audience(work: Work, match: Match) -> dict[int, Language]:
    """The seats that people hold, each with its player's language."""
    seats = {player.id: seat for seat, player in enumerate(match.players) if player.is_user}
    languages = {user.id: user.language for user in await work.store.get_readable(User, seats)}
    return {
        seat: language(languages.get(user_id, DEFAULT_LANGUAGE)) for user_id, seat in seats.items()
    }


async def reachable_group(work: Work, match: Match) -> Group | None:
    return await work.group(match.venue.chat) if match.venue and not match.adrift else None


async def announce_deal(work: Work, match: Match) -> None:
    if group := await reachable_group(work, match):
        to_venue(work, group, match, news.dealt(language(group.language), work.scene(match)))
    for seat, t in (await audience(work, match)).items():
        scene = work.scene(match, seat)
        to_player(work, match, seat, turn.hand(t, scene))
        if scene.view.is_my_turn or not (group or match.players[scene.view.turn].level):
            to_player(work, match, seat, turn.turn_card(t, scene))


async def announce_move(
    work: Work, match: Match, move: Move, *, turn_passed: bool, mover_knows: bool
) -> None:
    """One message to the group and one to the next player; without a group, one to each player."""
    if group := await reachable_group(work, match):
        t, scene = language(group.language), work.scene(match)
        brief = news.move_in_brief(t, scene)
        to_venue(
            work, group, match, news.move_made(t, scene), brief=brief, badge=MASCOTS[match.mascot]
        )
    whispered = match.options.rules.answers is Answers.WHISPER
    hears_whisper = move.target if whispered and isinstance(move, Ask) else None
    for seat, t in (await audience(work, match)).items():
        if turn_passed and seat == match.game.turn:
            to_player(work, match, seat, turn.turn_card(t, work.scene(match, seat)))
        elif seat == hears_whisper or not (group or (mover_knows and seat == move.player)):
            to_player(work, match, seat, news.move_made(t, work.scene(match, seat)))


async def announce_end(work: Work, match: Match) -> None:
    assert match.game.status is not Status.RUNNING
    if group := await reachable_group(work, match):
        to_venue(work, group, match, news.result(language(group.language), work.scene(match)))
        return
    for seat, t in (await audience(work, match)).items():
        to_player(work, match, seat, news.result(t, work.scene(match, seat)))
