"""Finding and repairing the broken references and missing timers of games and profiles.

Each function stages its repairs in the transaction, and most report what was wrong. None deletes a
document.
"""

from collections.abc import AsyncIterator, Iterator, Sequence

from tgbot.chat.profiles import Profile
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.lobby import StoredLobby
from tgbot.games.documents.match import Match
from tgbot.games.service.endings import VOTE
from tgbot.games.service.relisting import relist
from tgbot.rules.clock import LOBBY_SECONDS
from tgbot.rules.game import Status
from tgbot.rules.votes import vote_seconds
from tgbot.store.documents import Document
from tgbot.store.timers import GAME, Timer


async def troubles_of(work: UnitOfWork, document: Document) -> AsyncIterator[str]:
    """Run the repairs that features declare for this kind of document, yielding a line on each."""
    for timer in await _set_timers_of(work, document):
        yield f"lacks its {timer.kind} timer"
    for stored in work.features.stored:
        if stored.repair and isinstance(document, stored.kind):
            for trouble in await stored.repair(work, document):
                yield trouble


async def troubles_of_deadline(work: UnitOfWork, game_id: str) -> AsyncIterator[str]:
    if not await _is_open(work, game_id) and await work.store.is_set(Timer(GAME, game_id)):
        work.store.unschedule(game_id)
        yield f"holds game {game_id}, which is over or missing"


async def set_missing_timers(work: UnitOfWork, keys: Sequence[str]) -> None:
    await work.store.prefetch(keys)
    for name, _, document_id in (key.partition(":") for key in keys):
        if kind := work.features.documents.get(name):
            for document in await work.store.get_readable(kind, [document_id]):
                await _set_timers_of(work, document)


async def _set_timers_of(work: UnitOfWork, document: Document) -> list[Timer]:
    missing = []
    for stored in work.features.stored:
        if stored.timers and isinstance(document, stored.kind):
            for timer, moment in stored.timers(work, document):
                if not await work.store.is_set(timer):
                    missing.append(timer)
                    work.store.set_timer(timer, moment)
                    work.store.put(document)  # So that a concurrent change to it is a conflict.
    return missing


def match_timers(work: UnitOfWork, match: Match) -> Iterator[tuple[Timer, float]]:
    if match.game.status is not Status.RUNNING:
        return
    if match.traits.has_turn_clock:
        moment = match.after_outages(match.reminder or match.deadline, work.store.lost)
        yield Timer(GAME, match.id), moment
    if match.vote.is_offered:
        yield Timer(VOTE, match.id), work.now + vote_seconds(match.options.turn_seconds)


def lobby_timers(work: UnitOfWork, opened: StoredLobby) -> Iterator[tuple[Timer, float]]:
    yield Timer(GAME, opened.id), work.now + LOBBY_SECONDS


async def repair_match(work: UnitOfWork, match: Match) -> list[str]:
    lacking = await relist(work, match, even_if_deleted=True)
    return [f"is not listed by {profile.key}" for profile in lacking]


async def repair_lobby(work: UnitOfWork, opened: StoredLobby) -> list[str]:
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
        work.store.put(opened)
        work.store.count_as_lobby(opened.id)
    return troubles


async def repair_profile(work: UnitOfWork, profile: Profile) -> list[str]:
    dead = [game_id for game_id in profile.games if not await _is_open(work, game_id)]
    if dead:
        profile.games = {id_: mascot for id_, mascot in profile.games.items() if id_ not in dead}
        work.store.put(profile)
    return [f"lists game {game_id}, which is over or missing" for game_id in dead]


async def _is_open(work: UnitOfWork, game_id: str) -> bool:
    await work.store.prefetch([Match.key_of(game_id), StoredLobby.key_of(game_id)])
    if match := await work.store.get(Match, game_id):
        return match.game.status is Status.RUNNING
    return await work.store.get(StoredLobby, game_id) is not None
