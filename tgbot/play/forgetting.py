"""Forgetting a user: at once wherever their profile leads, and then by searching every key."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tgbot.play import daily, ladder, lobbies, nudges, rankings, ratings, rivalries, tournaments
from tgbot.play.events import UserForgotten
from tgbot.play.forgetting_queue import queue_of
from tgbot.play.moves import make_move
from tgbot.play.work import Work
from tgbot.rules.clock import MINUTE
from tgbot.rules.game import Status
from tgbot.rules.lobby import Guest
from tgbot.rules.matchmaking import Pace
from tgbot.rules.moves import Resign
from tgbot.rules.player import FORGOTTEN
from tgbot.store import indexes, tallies
from tgbot.store.daily import Ranking
from tgbot.store.document_kinds import DOCUMENTS
from tgbot.store.documents import Document, Match, OpenLobby, Scores, User
from tgbot.store.forgetting import QUEUE, Forgetting
from tgbot.store.keys import DAMAGED, FORGOTTEN_COUNT
from tgbot.store.notes import Note
from tgbot.store.opponents import Challenge, Ladder, Rivalry, WaitingList
from tgbot.store.search import FOUND_AT_ONCE, Place, Wanted
from tgbot.store.timers import FORGETTING, Timer
from tgbot.store.tournaments import Contest

PAUSE_SECONDS = 2
"""Between passes, while messages to them are on their way."""
AFTER_FAILURE_SECONDS = MINUTE
_IN_ORDER = (Contest, Ranking, Scores, Ladder, WaitingList, Rivalry, Challenge, OpenLobby, Match)
"""Resigning a game shows some of the others, which must by then have lost the name."""
_OWN_KEY = (
    rf"(user|played|rivals|{'|'.join(Note)}|diverted|chat|card|waiting:replies"
    r"|(panel|present):-\d+|card:-\d+:prompt|rivalry(:\d+)?)"
)


async def forget(work: Work, user: User) -> None:
    wanted = Wanted(user.id, user.username)
    await work.emit(UserForgotten(user))
    await daily.forget(work, user)
    await ratings.keep_for_results(work, user)
    nudges.set_nudge(work, user, wanted=False)
    for note in Note:
        work.store.keep_note(note, user.id, "")
    # With few keys, this first step of the search is the whole of it.
    found, _ = await work.store.search(wanted, Place())
    keys = {*await _known_to_name(work, user), *_but_for_their_chat(found, user.id)}
    await _take_out(work, wanted, keys, None)
    queue = await queue_of(work)
    queue.new_games.pop(user.id, None)
    if wanted not in queue.waiting[1:]:
        queue.waiting.append(wanted)
    _go_on(work, queue)


async def take_a_step(work: Work, _subject: str, _moment: float) -> None:
    """Someone is forgotten once a whole pass has found nothing to change."""
    queue = await queue_of(work)
    if not queue.waiting:
        return
    wanted = queue.waiting[0]
    returned = await work.store.get(User, wanted.id)
    is_being_answered = not returned and await work.store.waiting(tallies.replies(wanted.id))
    queue.is_clean = (queue.is_clean or queue.place == Place()) and not is_being_answered
    found, place = await work.store.search(wanted, queue.place)
    if is_being_answered:
        found = _but_for_their_chat(found, wanted.id)
    was_quiet = queue.is_clean
    queue.is_clean &= not await _take_out(work, wanted, found, returned)
    _advance(work, queue, place)
    _go_on(work, queue, PAUSE_SECONDS if place is None and not was_quiet else 0)


async def step_over(work: Work) -> None:
    """A step has failed. Its keys wait for the next pass, so that they hold up nobody else."""
    queue = await queue_of(work)
    if queue.waiting:
        _, place = await work.store.search(queue.waiting[0], queue.place)
        queue.is_clean = False
        _advance(work, queue, place)
    _go_on(work, queue, AFTER_FAILURE_SECONDS)


def _advance(work: Work, queue: Forgetting, place: Place | None) -> None:
    queue.place = place or Place()
    if place is not None:
        return
    wanted = queue.waiting.pop(0)
    if queue.is_clean:
        work.store.add_one(FORGOTTEN_COUNT)
    else:  # Someone who must be waited for makes way for the others.
        queue.waiting.append(wanted)
    if all(other.id != wanted.id for other in queue.waiting):
        queue.new_games.pop(wanted.id, None)


def _go_on(work: Work, queue: Forgetting, pause: int = 0) -> None:
    if queue.waiting:
        work.store.put(queue)
        work.store.set_timer(Timer(FORGETTING, QUEUE), int(work.now) + pause)
    else:
        work.store.delete(queue)


def _but_for_their_chat(keys: Iterable[str], user_id: int) -> list[str]:
    """The last messages to them are counted, and need to know which others have buttons."""
    count = tallies.replies(user_id).key
    return [key for key in keys if key != count and not key.startswith(f"chat:{user_id}:")]


async def _known_to_name(work: Work, user: User) -> list[str]:
    groups = await ratings.groups_listing(work, user)
    games = [*user.games, *user.invited_to, user.last_game, user.daily_try]
    rivals = await work.store.latest_in(indexes.rivals(user.id), FOUND_AT_ONCE)
    return [
        DAMAGED + user.key,
        indexes.rivals(user.id).key,
        *(Rivalry.key_of(Rivalry.id_of(user.id, int(r))) for r in rivals if r.isdecimal()),
        *(Contest.key_of(group.tournament) for group in groups),
        *(Ranking.key_of(group.lane) for group in groups),
        *(Scores.key_of(group.id) for group in groups),
        *map(WaitingList.key_of, Pace),
        Ladder.key_of(ladder.NAME),
        *(kind.key_of(game_id) for kind in (OpenLobby, Match) for game_id in games),
    ]


async def _take_out(work: Work, wanted: Wanted, keys: Iterable[str], returned: User | None) -> bool:
    """Returns whether anything changed. What is theirs since they `returned` stays."""
    keys, before = sorted(keys), work.store.size
    await work.store.prefetch(keys)
    for kind in _IN_ORDER:
        ids = [key.partition(":")[2] for key in keys if key.startswith(kind.key_of(""))]
        for document in await work.store.get_readable(kind, ids):
            if not (returned and await _is_theirs_again(work, document, returned)):
                await _take_out_of(work, document, wanted)
    for key in keys:
        name = key.removeprefix(DAMAGED)
        is_in_use = name == key and (returned or name.partition(":")[0] in DOCUMENTS)
        if re.fullmatch(rf"{_OWN_KEY}:{wanted.id}(:.*)?", name) and not is_in_use:
            work.store.rewrite(key, None)
            if not returned and name.startswith(Rivalry.key_of("")):
                rivalries.unlist(work, re.findall(r"\d+", name), wanted.id)
        elif name != key:
            text = await work.store.text_of(key) or b""
            if (blanked := _blanked(text, wanted)) != text:
                work.store.rewrite(key, blanked)
    has_changed = work.store.size > before
    if not returned:  # What happened above may have stored it again.
        work.store.delete(await work.user(wanted.id))
    return has_changed


async def _is_theirs_again(work: Work, document: Document, user: User) -> bool:
    """Whatever their old profile led to was changed at once, so their new one is a true guide."""
    match document:
        case Match():
            new_games = (await queue_of(work)).new_games.get(user.id, ())
            return document.id in (*new_games, *user.games, user.daily_try)
        case Contest():
            return any(
                document.id == g.tournament for g in await ratings.groups_listing(work, user)
            )
        case Scores() | Ranking():
            return any(
                document.id in (g.id, g.lane) for g in await ratings.groups_listing(work, user)
            )
        case Rivalry():
            rivals = await work.store.latest_in(indexes.rivals(user.id), FOUND_AT_ONCE)
            return any(rival in rivals for rival in document.id.split(":"))
        case Ladder():
            return user.on_ladder
    return True


async def _take_out_of(work: Work, document: Document, wanted: Wanted) -> None:
    user_id = wanted.id
    match document:
        case Contest():
            await tournaments.forget(work, document, user_id)
        case Ranking():
            await rankings.forget(work, document, user_id)
        case Scores():
            ratings.rewrite_row(work, document, user_id, None)
        case Ladder():
            ladder.remove_row(work, document, user_id)
        case WaitingList(seekers=seekers) if any(each.id == user_id for each in seekers):
            document.seekers = [each for each in seekers if each.id != user_id]
            work.store.put(document)
        case Rivalry():
            rivalries.forget(work, document, user_id)
        case Challenge(challenger=challenger) if challenger == user_id:
            work.store.delete(document)
        case OpenLobby():
            await _take_out_of_lobby(work, document, wanted)
        case Match():
            await _take_out_of_game(work, document, user_id)


async def _take_out_of_lobby(work: Work, opened: OpenLobby, wanted: Wanted) -> None:
    await lobbies.free_kept_seat(work, opened, Guest(wanted.id, username=wanted.username))
    if opened.lobby.involves(wanted.id):
        await lobbies.leave(work, opened, await work.user(wanted.id), unnamed=True)
    elif opened.lobby.creator == wanted.id:
        opened.lobby = replace(opened.lobby, creator=FORGOTTEN.id)
        work.store.put(opened)


async def _take_out_of_game(work: Work, match: Match, user_id: int) -> None:
    seat, cancellers = match.seat_of(user_id), [player.id for player in match.cancelled_by]
    if seat is None and user_id not in (
        *cancellers,
        *match.cancel_votes,
        *match.predictions,
        *match.watchers,
    ):
        return
    match.make_anonymous(user_id)
    work.store.put(match)
    if seat in match.game.remaining and match.game.status is Status.RUNNING:
        assert seat is not None
        await make_move(work, match, Resign(seat))
    match.cancel_votes = [voter for voter in match.cancel_votes if voter != user_id]


def _blanked(text: bytes, wanted: Wanted) -> bytes:
    """For a damaged document: without their id, the text that follows it, and their username."""
    lead = rb'(?:,(?:\s*"name"\s*:)?|"\s*:[\s\[]*\{\s*"name"\s*:)\s*(?=")(?!"\w+"\s*:)'
    string = rb'"(?:[^"\\]|\\.)*"?'
    named = rb"(?<![\w-])%d(?!\w)(?:(%s)%s)?" % (wanted.id, lead, string)
    text = re.sub(named, lambda found: b"0" + (found[1] + b'""' if found[1] else b""), text)
    username = rb'("username"\s*:\s*")%s(?=")' % re.escape(wanted.username.encode())
    return re.sub(username, rb"\1", text, flags=re.IGNORECASE) if wanted.username else text
