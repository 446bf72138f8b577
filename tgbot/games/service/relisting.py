"""Adding a running game back to profiles that have lost it.

A profile that is set aside as damaged loses its list of games. The next move in each restores its
entry.
"""

from tgbot.chat.forgetting_queue import is_being_forgotten
from tgbot.chat.profiles import Profile, User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.documents.match import Match
from tgbot.games.events import Moved
from tgbot.rules.game import Status


async def after_move(work: UnitOfWork, event: Moved) -> None:
    await relist(work, event.match)


async def relist(work: UnitOfWork, match: Match, *, even_if_deleted: bool = False) -> list[Profile]:
    """Add the game to its players' and group's profiles. Returns the profiles that lacked it."""
    if match.game.status is not Status.RUNNING:
        return []
    profiles: list[Profile] = [*await work.people_in(match.players)]
    known = {profile.id for profile in profiles}
    for player in (each for each in match.players if each.is_user and each.id not in known):
        is_lost = even_if_deleted or await work.store.was_set_aside(User.key_of(player.id))
        if is_lost and not await is_being_forgotten(work, player.id):
            blank = User(id=player.id, name=player.name, reachable=True)
            profiles.append(await work.store.get(User, player.id) or blank)
    if match.venue and match.traits.shown_in_group:
        profiles.append(await work.group(match.venue.chat))
    lacking = [profile for profile in profiles if match.id not in profile.games]
    for profile in lacking:
        profile.games[match.id] = match.mascot
        work.store.put(profile)
        work.store.put(match)  # So that the commit conflicts if the game has ended meanwhile.
    return lacking
