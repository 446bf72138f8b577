"""Sign-up notices and the roll call, so that no entrant is surprised by the time or the rules."""

from dataclasses import replace

from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.features.tournaments.documents import StoredTournament
from tgbot.features.tournaments.events import ConfirmationWanted, NotConfirmed, OptionsChanged
from tgbot.features.tournaments.rules.tournament import (
    CONFIRMED_SECONDS,
    MIN_ENTRANTS,
    ROLL_CALL_SECONDS,
    TournamentReason,
)
from tgbot.features.tournaments.service import rounds
from tgbot.rules.clock import MINUTE
from tgbot.rules.options import Options
from tgbot.rules.player import MAX_OFFERS
from tgbot.rules.refusal import Refusal
from tgbot.store.timers import Timer

CHANGES = "changes"
"""The timer that notifies entrants of changed options."""

ROLL_CALL = "rollcall"
"""The timer that begins a tournament with the entrants who have confirmed."""


GATHERING_SECONDS = MINUTE


def confirm(work: UnitOfWork, stored: StoredTournament, user_id: int) -> None:
    stored.confirmed_at[user_id] = int(work.now)
    work.store.put(stored)


async def change_options(
    work: UnitOfWork, stored: StoredTournament, options: Options, by: int
) -> None:
    """Change the options and notify entrants: at once the first few times, then once a minute."""
    work.store.clear_timer(Timer(ROLL_CALL, stored.id))
    stored.untold_since = stored.untold_since or stored.tournament.options
    await rounds.change(work, stored, replace(stored.tournament, options=options))
    if stored.changes < MAX_OFFERS:
        await _tell_of_changes(work, stored, by)
    elif not await work.store.is_set(Timer(CHANGES, stored.id)):
        work.store.set_timer(Timer(CHANGES, stored.id), work.now + GATHERING_SECONDS)


async def tell_of_changes_later(work: UnitOfWork, tournament_id: str, _moment: float) -> None:
    stored = await work.store.get(StoredTournament, tournament_id)
    if stored and stored.tournament.is_signing_up:
        await _tell_of_changes(work, stored, stored.tournament.organiser)


async def begin(work: UnitOfWork, stored: StoredTournament, by: int) -> bool:
    """Begin the tournament, or start a roll call and return False. It then begins by itself."""
    if len(stored.tournament.entrants) < MIN_ENTRANTS:
        raise Refusal(TournamentReason.TOO_FEW_ENTRANTS, limit=MIN_ENTRANTS)
    if stored.tournament.has_entered(by):
        confirm(work, stored, by)
    await _tell_of_changes(work, stored, by)
    absent, since_call = _unconfirmed(work, stored), work.now - stored.called_at
    if absent and since_call > CONFIRMED_SECONDS:
        stored.called_at = int(work.now)
        work.store.set_timer(Timer(ROLL_CALL, stored.id), work.now + ROLL_CALL_SECONDS)
        await work.emit(ConfirmationWanted(stored, absent))
        return False
    if (absent and since_call < ROLL_CALL_SECONDS) or not await _begin_if_enough(work, stored):
        raise Refusal(TournamentReason.TOO_FEW_CONFIRMED, limit=MIN_ENTRANTS)
    return True


async def begin_if_all_have_answered(work: UnitOfWork, stored: StoredTournament) -> None:
    if not _unconfirmed(work, stored) and await work.store.is_set(Timer(ROLL_CALL, stored.id)):
        await _begin_if_enough(work, stored)


async def end_roll_call(work: UnitOfWork, tournament_id: str, _moment: float) -> None:
    stored = await work.store.get(StoredTournament, tournament_id)
    if not (stored and stored.tournament.is_signing_up) or await _begin_if_enough(work, stored):
        return
    if work.now - stored.called_at < CONFIRMED_SECONDS:  # More may still answer.
        work.store.set_timer(Timer(ROLL_CALL, stored.id), work.now + ROLL_CALL_SECONDS)


async def _begin_if_enough(work: UnitOfWork, stored: StoredTournament) -> bool:
    absent, entrants = _unconfirmed(work, stored), stored.tournament.entrants
    if len(entrants) - len(absent) < MIN_ENTRANTS:
        return False
    await work.emit(NotConfirmed(stored, absent))
    for entrant in absent:
        rounds.take_out(work, stored, entrants[entrant].id)
    stored.confirmed_at = {}
    await rounds.play_next_round(work, stored)
    return True


def _unconfirmed(work: UnitOfWork, stored: StoredTournament) -> list[int]:
    return [
        entrant
        for entrant, player in enumerate(stored.tournament.entrants)
        if stored.tournament.has_short_clock
        and work.now - stored.confirmed_at.get(player.id, 0) > CONFIRMED_SECONDS
    ]


async def _tell_of_changes(work: UnitOfWork, stored: StoredTournament, by: int) -> None:
    tournament, earlier, stored.untold_since = stored.tournament, stored.untold_since, None
    others = [at for at, player in enumerate(tournament.entrants) if player.id != by]
    work.store.put(stored)
    if others and earlier not in (None, tournament.options):
        stored.changes += 1
        await work.emit(OptionsChanged(stored, others))
