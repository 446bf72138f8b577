"""Building a `Scene` from a stored game. No other code gives a screen a player's view."""

from tgbot.chat.destinations import Destination, private_chat
from tgbot.chat.profiles import User
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games.announcements.pages import ResultPage, SpectatorPage
from tgbot.games.documents.match import Match
from tgbot.games.documents.stored_game import StoredGame
from tgbot.games.screens import news, spectator
from tgbot.games.screens.scene import ORDINARY, Heading, ModeScreens, Scene
from tgbot.rules.clock import QuietHours
from tgbot.rules.game import Status
from tgbot.rules.rating import left_out
from tgbot.rules.view import view_of
from tgbot.ui.screen import Screen


def scene_of(work: UnitOfWork, match: Match, reader: Destination | None = None) -> Scene:
    """The game as `reader` may see it: a player's own view in private, or else the public view."""
    alone = reader if reader and reader.is_private else None
    seat = match.seat_of(alone.chat) if alone else None
    is_ended_and_rated = match.rated and match.game.status is not Status.RUNNING
    pause = work.store.pause_in_force
    is_paused = match.timing.paused_until > work.now or pause is not None
    return Scene(
        heading=heading_of(work, match, private=seat is not None),
        players=match.players,
        view=view_of(match.game, seat),
        options=match.options,
        traits=match.traits,
        deadline=match.after_outages(match.deadline, work.store.lost),
        # The zone of the player on turn is their own business.
        quiet=QuietHours(zone=match.timing.group_zone or match.quiet.zone)
        if match.venue
        else QuietHours(),
        now=work.now,
        edits=match.edits,
        hinted=tuple(match.hinted),
        voters=tuple(s for s, player in enumerate(match.players) if player.id in match.vote.voters),
        cancelled_by=match.cancelled_by,
        unrated=match.scoring.unrated,
        left_out=left_out(match.game, match.scoring.charged) if is_ended_and_rated else (),
        duels_won=match.scoring.duels_won,
        losses_before=match.scoring.losses_before,
        planned=tuple(match.planning.played),
        plan=match.planning.of_seat(seat),
        dropped=match.planning.dropped if seat == match.game.turn else None,
        is_paused=is_paused and match.traits.has_turn_clock,
        pause_reason=pause.reason if pause else "",
        was_extended=match.timing.was_extended,
        own_zone=alone.zone if alone else "",
        for_spectator=alone is not None and seat is None,
        ephemeral=alone is not None and alone.ephemeral is not None,
    )


def heading_of(work: UnitOfWork, game: StoredGame, *, private: bool) -> Heading:
    title = game.venue.title if private and game.venue else ""
    screens = screens_of(work, game) if isinstance(game, Match) else ORDINARY
    return Heading(game.id, game.mascot, title, work.bot_username, screens)


def screens_of(work: UnitOfWork, match: Match) -> ModeScreens:
    make = work.features.screens.get(type(match))
    return make(match) if make else ORDINARY


async def games_of(work: UnitOfWork, user: User) -> list[Scene]:
    """The user's running games: those waiting on them first, and those they are out of last."""
    matches = await work.store.get_readable(Match, user.games)
    scenes = [scene_of(work, match, private_chat(user)) for match in matches]
    running = (scene for scene in scenes if scene.view.is_running)
    return sorted(running, key=lambda s: (not s.view.is_my_turn, s.view.is_out, s.deadline))


async def result_for(
    work: UnitOfWork, match: Match, reader: Destination, *, pictured: bool = True
) -> Screen:
    await work.emit(page := ResultPage(reader.t, match, in_group=not reader.is_private))
    scene = scene_of(work, match, reader)
    return news.result(
        reader.t, scene, page.notes, page.rows, pictured=pictured, in_brief=bool(reader.card)
    )


async def spectator_page(work: UnitOfWork, match: Match, reader: Destination) -> Screen:
    scene = scene_of(work, match, reader)
    await work.emit(page := SpectatorPage(reader.t, match, scene, reader.chat))
    return spectator.public_notepad(reader.t, scene, page.notes, page.rows)
