"""From stored games to what screens may know of them."""

from tgbot.play.work import Work
from tgbot.rules.clock import QuietHours
from tgbot.rules.game import Status
from tgbot.rules.modes import Mode
from tgbot.rules.rating import left_out
from tgbot.rules.view import view_of
from tgbot.screens.scene import Heading, Scene
from tgbot.store.documents import Match, Sitting, User


def heading_of(work: Work, game: Sitting, *, private: bool) -> Heading:
    title = game.venue.title if private and game.venue else ""
    if isinstance(game, Match):
        return Heading(game.id, game.mascot, title, work.bot_username, game.day, game.round)
    return Heading(game.id, game.mascot, title, work.bot_username)


def scene_of(work: Work, match: Match, seat: int | None = None, own_zone: str = "") -> Scene:
    """The game as one seat sees it in private, or as the group does."""
    is_running = match.game.status is Status.RUNNING
    return Scene(
        heading=heading_of(work, match, private=seat is not None),
        players=match.players,
        view=view_of(match.game, seat),
        options=match.options,
        rated=match.rated,
        lesson=match.mode is Mode.LESSON,
        deadline=work.after_outages(match, match.deadline),
        # Without a group it is the zone of the player on turn, which is their own business.
        quiet=match.quiet if match.venue else QuietHours(),
        now=work.now,
        mode=match.mode,
        edits=match.edits,
        hinted=tuple(match.hinted),
        unrated=match.unrated,
        own_zone=own_zone,
        cancelled_by=match.cancelled_by,
        predicted_by=_right_predictors(match),
        tournament=match.tournament,
        duels_won=match.duels_won,
        rating=match.ratings[seat] if match.ratings and seat is not None else None,
        voters=tuple(
            s for s, player in enumerate(match.players) if player.id in match.cancel_votes
        ),
        par=0 if is_running else match.par,
        left_out=left_out(match.game, match.charged) if match.rated and not is_running else (),
    )


def _right_predictors(match: Match) -> tuple[str, ...]:
    return tuple(p.name for p in match.predictions.values() if p.winner == match.game.winner)


async def games_of(work: Work, user: User) -> list[Scene]:
    """The user's running games: those waiting on them first, and those they are out of last."""
    matches = await work.store.get_readable(Match, user.games)
    scenes = [scene_of(work, match, match.seat_of(user.id)) for match in matches]
    running = (scene for scene in scenes if scene.view.is_running)
    return sorted(running, key=lambda s: (not s.view.is_my_turn, s.view.is_out, s.deadline))
