"""Challenge use cases. Telegram may not report a sent card, so none is stored until a tap."""

from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.challenges.documents import Challenge, Challenger, InlineCard, shown_key
from tgbot.features.challenges.rules import ChallengeReason, Offer
from tgbot.games.documents.match import Match, PrivateMatch
from tgbot.games.service.dealing import begin_for, new_duel
from tgbot.games.service.limits import has_room
from tgbot.rules.clock import day_of
from tgbot.rules.digests import keyed
from tgbot.rules.options import Options
from tgbot.rules.player import GAME_ID_LENGTH, MAX_GAMES_PER_PLAYER
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.search import Wanted

_KEY_BYTES = 16


def offer_by(work: UnitOfWork, user: User) -> Offer:
    challenger = Challenger.of(user)
    if not challenger.key:
        challenger.key = work.random.randbytes(_KEY_BYTES).hex()
        work.store.put(user)
    return Offer.signed(user.id, challenger.key, day_of(work.now), work.random)


async def take(work: UnitOfWork, taker: User, offer: Offer, inline_card: str) -> str:
    """Accept a challenge and return the game's id. An unreachable taker needs `take_by_link`."""
    challenger = await work.user(offer.challenger)
    key = Challenger.of(challenger).key
    if not offer.holds(key, day_of(work.now)):
        raise Refusal(ChallengeReason.CHALLENGE_LAPSED)
    # The same offer always gives the same id, so two takers cannot both commit a game.
    game_id = keyed(key, offer.seal)[:GAME_ID_LENGTH]
    challenge = Challenge(id=game_id, inline_card=inline_card, challenger=challenger.id)
    if taker.reachable:
        await _begin(work, challenge, taker)
    else:
        await _check(work, challenge, taker)
        work.store.put(challenge)
    return game_id


async def take_by_link(work: UnitOfWork, taker: User, game_id: str) -> None:
    if challenge := await work.store.get(Challenge, game_id):
        await _begin(work, challenge, taker)
    else:
        await _check_untaken(work, game_id, taker)
        raise Refusal(ChallengeReason.CHALLENGE_LAPSED)


async def forget(work: UnitOfWork, challenge: Challenge, wanted: Wanted) -> None:
    if challenge.challenger == wanted.id:
        work.store.delete(challenge)


async def _begin(work: UnitOfWork, challenge: Challenge, taker: User) -> None:
    users = work.random.sample([await _check(work, challenge, taker), taker], 2)
    match = new_duel(work, PrivateMatch, users, Options(turn_seconds=work.default_turn_seconds))
    match.id, InlineCard.of(match).id = challenge.id, challenge.inline_card
    work.store.delete(challenge)
    await begin_for(work, users, match)


async def _check(work: UnitOfWork, challenge: Challenge, taker: User) -> User:
    """Raise a Refusal unless `taker` can accept the challenge. Returns the challenger."""
    await work.store.prefetch([challenge.key, Match.key_of(challenge.id)])
    await _check_untaken(work, challenge.id, taker)
    # A tap on an inline message comes without its buttons, so its data may be another card's.
    if await work.store.text_of(shown_key(challenge.inline_card)):
        raise Refusal(ChallengeReason.CHALLENGE_TAKEN)
    challenger = await work.user(challenge.challenger)
    if challenger.id == taker.id:
        raise Refusal(ChallengeReason.OWN_CHALLENGE)
    if not challenger.reachable:
        raise Refusal(ChallengeReason.CHALLENGE_LAPSED)
    if not await has_room(work, challenger):
        raise Refusal(ChallengeReason.CHALLENGER_BUSY, limit=MAX_GAMES_PER_PLAYER)
    return challenger


async def _check_untaken(work: UnitOfWork, game_id: str, taker: User) -> None:
    if match := await work.store.get(Match, game_id):
        is_theirs = match.seat_of(taker.id) is not None
        raise Refusal(Reason.GAME_BEGUN if is_theirs else ChallengeReason.CHALLENGE_TAKEN)
