"""A challenge card in any chat. Telegram need not report one, so none is stored until a tap."""

from tgbot.play.beginnings import begin_for, new_duel
from tgbot.play.seating import has_room
from tgbot.play.work import Work
from tgbot.rules.challenge import Offer
from tgbot.rules.daily import day_of
from tgbot.rules.digests import keyed
from tgbot.rules.lobby import Options
from tgbot.rules.modes import Mode
from tgbot.rules.player import GAME_ID_LENGTH
from tgbot.rules.refusal import Reason, Refusal
from tgbot.store.documents import Match, User
from tgbot.store.opponents import Challenge

_KEY_BYTES = 16


def offer_by(work: Work, user: User) -> Offer:
    if not user.challenge_key:
        user.challenge_key = work.random.randbytes(_KEY_BYTES).hex()
        work.store.put(user)
    return Offer.signed(user.id, user.challenge_key, day_of(work.now), work.random)


async def take(work: Work, taker: User, offer: Offer, inline_card: str) -> str:
    """Returns the game's id. If their code could not reach them, it waits for `take_by_link`."""
    challenger = await work.user(offer.challenger)
    if not offer.holds(challenger.challenge_key, day_of(work.now)):
        raise Refusal(Reason.CHALLENGE_LAPSED)
    # The same offer always gives the same id, so two takers cannot both commit a game.
    game_id = keyed(challenger.challenge_key, offer.seal)[:GAME_ID_LENGTH]
    challenge = Challenge(id=game_id, inline_card=inline_card, challenger=challenger.id)
    if taker.reachable:
        await _begin(work, challenge, taker)
    else:
        await _check(work, challenge, taker)
        work.store.put(challenge)
    return game_id


async def take_by_link(work: Work, taker: User, game_id: str) -> None:
    if challenge := await work.store.get(Challenge, game_id):
        await _begin(work, challenge, taker)
    else:
        await _check_untaken(work, game_id, taker)
        raise Refusal(Reason.CHALLENGE_LAPSED)


async def _begin(work: Work, challenge: Challenge, taker: User) -> None:
    users = work.random.sample([await _check(work, challenge, taker), taker], 2)
    match = new_duel(work, users, Mode.PRIVATE, Options(turn_seconds=work.default_turn_seconds))
    match.id, match.inline_card = challenge.id, challenge.inline_card
    work.store.delete(challenge)
    await begin_for(work, users, match)


async def _check(work: Work, challenge: Challenge, taker: User) -> User:
    """Returns the challenger."""
    await work.store.prefetch([challenge.key, Match.key_of(challenge.id)])
    await _check_untaken(work, challenge.id, taker)
    # A tap on an inline message comes without its buttons, so its data may be another card's.
    if await work.store.has_inline_card(challenge.inline_card):
        raise Refusal(Reason.CHALLENGE_TAKEN)
    challenger = await work.user(challenge.challenger)
    if challenger.id == taker.id:
        raise Refusal(Reason.OWN_CHALLENGE)
    if not challenger.reachable:
        raise Refusal(Reason.CHALLENGE_LAPSED)
    if not await has_room(work, challenger):
        raise Refusal(Reason.CHALLENGER_BUSY)
    return challenger


async def _check_untaken(work: Work, game_id: str, taker: User) -> None:
    if match := await work.store.get(Match, game_id):
        is_theirs = match.seat_of(taker.id) is not None
        raise Refusal(Reason.GAME_BEGUN if is_theirs else Reason.CHALLENGE_TAKEN)
