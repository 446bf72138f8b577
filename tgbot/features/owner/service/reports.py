"""A player's report of a stranger."""

from tgbot.chat.access import Actor
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.owner.documents import Report
from tgbot.features.owner.events import Reported
from tgbot.features.owner.rules import OwnerReason
from tgbot.games.documents.counts import DailyCount
from tgbot.games.events import PairingAsked
from tgbot.games.service.access import seat_in, visible_match
from tgbot.games.service.limits import daily_count
from tgbot.rules.clock import day_of
from tgbot.rules.digests import keyed
from tgbot.rules.player import Player
from tgbot.rules.refusal import Refusal

REPORTS_A_DAY = 3
_ID_LENGTH = 20


async def reportable(work: UnitOfWork, actor: Actor, game_id: str) -> Player:
    """The actor's opponent in that game, if the actor may report them."""
    match = await visible_match(work, actor, game_id)
    seat = seat_in(match, actor.user.id)
    if not match.traits.among_strangers:
        raise Refusal(OwnerReason.NOBODY_TO_REPORT)
    if not (stranger := match.players[1 - seat]).is_user:
        raise Refusal(OwnerReason.STRANGER_FORGOTTEN)
    if await work.store.get(Report, _id_of(work, actor.user.id, stranger.id)):
        raise Refusal(OwnerReason.ALREADY_REPORTED)
    if (await _made_today(work, actor)).used >= REPORTS_A_DAY:
        raise Refusal(OwnerReason.TOO_MANY_REPORTS, limit=REPORTS_A_DAY)
    return stranger


async def report(work: UnitOfWork, actor: Actor, game_id: str) -> None:
    stranger, made = await reportable(work, actor, game_id), await _made_today(work, actor)
    made.used += 1
    work.store.put(made)
    work.store.put(Report(id=_id_of(work, actor.user.id, stranger.id)))
    await work.emit(Reported(stranger, Player(actor.user.id, actor.user.name)))


async def keep_apart(work: UnitOfWork, asked: PairingAsked) -> None:
    ids = (_id_of(work, *pair) for pair in (asked.user_ids, asked.user_ids[::-1]))
    asked.objections.extend(each.key for each in await work.store.get_readable(Report, ids))


async def _made_today(work: UnitOfWork, actor: Actor) -> DailyCount:
    return await daily_count(
        work, "reports", str(day_of(work.now)), work.store.alias_of(actor.user.id)
    )


def _id_of(work: UnitOfWork, reporter: int, reported: int) -> str:
    return keyed(work.store.alias_of(reporter), reported)[:_ID_LENGTH]
