"""References between stored things: finding those that are broken, and deriving them anew.

Each function puts its repairs in the transaction and says what was wrong. None deletes a document.
"""

from collections.abc import AsyncIterator, Iterator, Sequence

from tgbot.play.nudges import next_evening, next_morning
from tgbot.play.ratings import note_listed
from tgbot.play.relisting import relist
from tgbot.play.work import Work
from tgbot.rules.clock import LOBBY_SECONDS
from tgbot.rules.game import Status
from tgbot.rules.tournament import SIGN_UP_SECONDS
from tgbot.rules.votes import vote_seconds
from tgbot.store import timers
from tgbot.store.daily import Ranking
from tgbot.store.document_kinds import DOCUMENTS
from tgbot.store.documents import Document, Group, Match, OpenLobby, Profile, Scores, User
from tgbot.store.forgetting import Forgetting
from tgbot.store.opponents import WaitingList
from tgbot.store.timers import Timer
from tgbot.store.tournaments import Contest


async def troubles_of(work: Work, document: Document) -> AsyncIterator[str]:
    for timer in await _mend_timers(work, document):
        yield f"lacks its {timer.kind} timer"
    if isinstance(document, Match):
        for profile in await relist(work, document, even_if_deleted=True):
            yield f"is not listed by {profile.key}"
    elif isinstance(document, OpenLobby):
        for trouble in await _mend_lobby(work, document):
            yield trouble
    elif isinstance(document, Profile):
        for game_id in await _drop_dead_games(work, document):
            yield f"lists game {game_id}, which is over or missing"
    elif isinstance(document, Scores | Ranking | Contest):
        for trouble in await _mend_group_links(work, document):
            yield trouble


async def troubles_of_deadline(work: Work, game_id: str) -> AsyncIterator[str]:
    if not await _is_open(work, game_id) and await work.store.is_set(Timer(timers.GAME, game_id)):
        work.store.unschedule(game_id)
        yield f"holds game {game_id}, which is over or missing"


async def set_missing_timers(work: Work, keys: Sequence[str]) -> None:
    await work.store.prefetch(keys)
    for kind, _, document_id in (key.partition(":") for key in keys):
        if kind in DOCUMENTS:
            for document in await work.store.get_readable(DOCUMENTS[kind], [document_id]):
                await _mend_timers(work, document)


async def _mend_timers(work: Work, document: Document) -> list[Timer]:
    missing = []
    for timer, moment in _timers_of(work, document):
        if not await work.store.is_set(timer):
            missing.append(timer)
            work.store.set_timer(timer, moment)
            work.store.put(document)  # So that a change to it meanwhile is noticed.
    return missing


def _timers_of(work: Work, document: Document) -> Iterator[tuple[Timer, float]]:
    match document:
        case Match() if document.game.status is Status.RUNNING:
            kind = timers.GAME if document.traits.has_turn_clock else timers.TRY
            moment = work.after_outages(document, document.reminder or document.deadline)
            yield Timer(kind, document.id), moment
            if document.cancel_offered:
                wait = vote_seconds(document.options.turn_seconds)
                yield Timer(timers.VOTE, document.id), work.now + wait
        case OpenLobby():
            yield Timer(timers.GAME, document.id), work.now + LOBBY_SECONDS
        case Contest(tournament=tournament) if not tournament.ending:
            wait = SIGN_UP_SECONDS if tournament.is_signing_up else 0
            yield Timer(timers.TOURNAMENT, document.id), work.now + wait
        case User() if document.nudges_since:
            yield Timer(timers.NUDGE, str(document.id)), next_evening(work, document)
        case Group() if document.mornings_since:
            yield Timer(timers.MORNING, str(document.lane)), next_morning(work, document)
        case WaitingList() if document.seekers:
            yield Timer(timers.SEARCH, document.id), work.now
        case Forgetting():
            yield Timer(timers.FORGETTING, document.id), work.now


async def _mend_lobby(work: Work, opened: OpenLobby) -> list[str]:
    profiles: list[Profile] = [*await work.people_in(opened.lobby.players)]
    if opened.venue:
        profiles.append(await work.group(opened.venue.chat))
    lacking = [profile for profile in profiles if opened.id not in profile.games]
    for profile in lacking:
        profile.games[opened.id] = opened.mascot
        work.store.put(profile)
    troubles = [f"is not listed by {profile.key}" for profile in lacking]
    if not await work.store.counts_as_lobby(opened.id):
        troubles.append("is not listed by lobbies")
    if troubles:
        work.store.add_lobby(opened)
    return troubles


async def _drop_dead_games(work: Work, profile: Profile) -> list[str]:
    dead = [game_id for game_id in profile.games if not await _is_open(work, game_id)]
    if dead:
        profile.games = {id_: mascot for id_, mascot in profile.games.items() if id_ not in dead}
        work.store.put(profile)
    return dead


async def _mend_group_links(work: Work, document: Scores | Ranking | Contest) -> list[str]:
    troubles = []
    group = await work.group(document.venue.chat if isinstance(document, Contest) else document.id)
    if isinstance(document, Contest):
        if document.tournament.ending:
            return []
        named = [player.id for player in document.tournament.entrants]
        if not group.tournament:
            group.tournament = document.id
            work.store.put(group)
            troubles.append(f"is not listed by {group.key}")
    elif isinstance(document, Scores):
        named = [*document.all_time, *document.predictors]
    else:
        named = [user_id for table in document.months.values() for user_id in table]
    for user in await work.store.get_readable(User, set(named)):
        if not {group.id, group.lane} & set(user.rated_in):
            note_listed(work, user, group)
            troubles.append(f"names {user.key}, whose profile does not lead to it")
    return troubles


async def _is_open(work: Work, game_id: str) -> bool:
    await work.store.prefetch([Match.key_of(game_id), OpenLobby.key_of(game_id)])
    if match := await work.store.get(Match, game_id):
        return match.game.status is Status.RUNNING
    return await work.store.get(OpenLobby, game_id) is not None
