"""What each player is told as a game goes on."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from tgbot.chat.destinations import PAGE_SECONDS, Destination, send, send_temporary
from tgbot.chat.unit_of_work import UnitOfWork
from tgbot.games import events
from tgbot.games.announcements import group
from tgbot.games.announcements.audience import Audience, audience_of
from tgbot.games.announcements.group import tell_of_result
from tgbot.games.announcements.pages import PlayerPage
from tgbot.games.announcements.scenes import result_for, scene_of, screens_of
from tgbot.games.documents.match import Match
from tgbot.games.screens import extra_time, news, turn
from tgbot.games.screens.scene import Scene
from tgbot.rules.game import Status
from tgbot.rules.house_rules import Answers
from tgbot.rules.moves import Ask, Miss
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, with_extras, with_first_line

Render = Callable[[Language, Scene], Screen]

NOTICEABLE_SHARE = 0.1
"""The other players are told if a deadline moves by at least this share of a turn."""


def tell(
    work: UnitOfWork,
    match: Match,
    readers: Iterable[Destination],
    render: Render,
) -> None:
    """Send each reader the screen in their own language, rendered from their own view."""
    for reader in readers:
        send(work, reader, render(reader.t, scene_of(work, match, reader)))


async def deal(work: UnitOfWork, event: events.Dealt) -> None:
    match = event.match
    audience, starter = await audience_of(work, match), match.game.turn
    group.tell_of_play(work, match, audience)
    leads_to_turn = screens_of(work, match).hand_leads_to_turn
    for player in audience.players:
        reader = _starting_turn(player, match) if leads_to_turn else player
        await _tell_with_extras(work, match, reader, _first_hand, has_missed=False)
    if leads_to_turn:
        return
    # Without a group, a turn card is how the others learn whom they are waiting for.
    starter_only = audience.group or match.players[starter].level
    readers = audience.seated_at(starter) if starter_only else audience.players
    tell(work, match, (_starting_turn(reader, match) for reader in readers), turn.turn_card)


async def move(work: UnitOfWork, event: events.Moved) -> None:
    match, game = event.match, event.match.game
    # The result reports the last move. Moves are not announced once only computers are left.
    computers_only = all(match.players[s].level for s in (event.move.player, *game.remaining))
    if game.status is Status.RUNNING and (event.planned or not computers_only):
        await tell_of_move(work, event)


async def tell_of_move(work: UnitOfWork, event: events.Moved) -> None:
    """Tell the group and the next player of a move; without a group, tell every player.

    A player who missed a turn or went out is told so. If they went out, the others are told too.
    """
    match, made = event.match, event.move
    audience = await audience_of(work, match)
    group.tell_of_play(work, match, audience)
    for player in audience.players:
        if not (told := _news_for(player, event, audience)):
            continue
        if isinstance(made, Miss) and player.seat == made.player:
            await _tell_with_extras(work, match, *told, has_missed=True)
        else:
            tell(work, match, [told[0]], told[1])


def _news_for(
    player: Destination, event: events.Moved, audience: Audience
) -> tuple[Destination, Render] | None:
    """The one message that a player gets, if any. After plans, only the one on turn hears it."""
    match, made, game = event.match, event.move, event.match.game
    knows = event.mover_knows and player.seat == made.player and not event.planned
    is_withheld = match.deal.rules.answers is not Answers.PUBLIC
    hears_first = is_withheld and isinstance(made, Ask) and player.seat == made.target
    if event.turn_passed and player.seat == game.turn and not knows:
        has_planned = any(move.player == player.seat for move in event.planned)
        return _starting_turn(player, match), _only_turn_card if has_planned else turn.turn_card
    has_played = any(move.player == player.seat for move in (made, *event.planned))
    if event.planned and (has_played or player.seat in game.remaining or player in audience.public):
        return replace(player, silent=True), _only_turn_card
    if player.seat == made.player and not isinstance(made, Ask):
        return player, news.setback
    if hears_first or (player in audience.public and not knows):
        return player, news.move_made
    # An edit of the board notifies nobody.
    if made.player in game.out and player.seat in game.remaining and not audience.following:
        return replace(player, silent=True), news.move_made
    return None


async def result(work: UnitOfWork, event: events.GameEnded) -> None:
    match = event.match
    audience = await audience_of(work, match)
    if match.traits.ends_quietly and match.cancelled and not match.cancelled_by:
        # The game expired, or was abandoned or restarted. None of these is worth a new message.
        in_place = (player.in_place_of_retired() for player in audience.players)
        tell(work, match, in_place, news.closed_unfinished)
        return
    if not screens_of(work, match).announces_result:
        await tell_of_result(work, match, audience)
        for player in audience.players:
            send(work, player, await result_for(work, match, player, pictured=not audience.group))


async def reminder(work: UnitOfWork, event: events.TimeRunningOut) -> None:
    """Remind the player on turn, and offer their opponents to give them time."""
    match, audience = event.match, await audience_of(work, event.match)
    tell(work, match, audience.seated_at(match.game.turn), partial(turn.turn_card, reminder=True))
    givers = (
        each for each in audience.players if extra_time.may_extend(scene_of(work, match, each))
    )
    offer = partial(extra_time.offer, unasked=True)
    tell(work, match, (replace(each, silent=True) for each in givers), offer)


async def time_given(work: UnitOfWork, event: events.TimeGiven) -> None:
    def card(t: Language, scene: Scene) -> Screen:
        return with_first_line(t, extra_time.given(t, scene, event.by), turn.turn_card(t, scene))

    readers = (await audience_of(work, event.match)).seated_at(event.match.game.turn)
    tell(work, event.match, (replace(each, silent=True) for each in readers), card)


async def tell_of_clock(
    work: UnitOfWork, match: Match, headline: Callable[[Language], str], *, is_running: bool
) -> None:
    """Send a new card to each player still in. If the clock runs, the one on turn hears it."""
    for reader in (await audience_of(work, match)).seated_at(*match.game.remaining):
        card = turn.turn_card(reader.t, scene_of(work, match, reader))
        is_due = is_running and reader.seat == match.game.turn
        to = replace(reader, silent=reader.silent or not is_due)
        send(work, to, with_first_line(to.t, headline(to.t), card))


async def new_deadline(work: UnitOfWork, event: events.ClockRestarted) -> None:
    match = event.match
    if not match.traits.misses_turns:  # This mode shows no deadline.
        return
    audience, seat = await audience_of(work, match), match.game.turn
    if event.card:
        cards = (reader.in_place_of(event.card) for reader in audience.seated_at(seat))
        tell(work, match, cards, turn.turn_card)
    await group.deadline_moved(work, event)
    if event.seconds >= NOTICEABLE_SHARE * match.options.turn_seconds:
        others = (replace(each, silent=True) for each in audience.following if each.seat != seat)
        tell(work, match, others, news.told_late)


async def computer_stuck(work: UnitOfWork, event: events.ComputerStuck) -> None:
    for reader in (await audience_of(work, event.match)).public:
        notice = news.computer_stuck(reader.t, scene_of(work, event.match, reader))
        send_temporary(work, reader, notice, PAGE_SECONDS)


async def unreachable(work: UnitOfWork, event: events.PlayerUnreachable) -> None:
    following = (await audience_of(work, event.match)).following
    readers = (reader for reader in following if reader.seat != event.seat)
    tell(work, event.match, readers, partial(news.unreachable, seat=event.seat))


async def code_again(work: UnitOfWork, event: events.PlayerReturned) -> None:
    match = event.match
    readers = (await audience_of(work, match)).seated_at(event.seat)
    tell(work, match, readers, turn.hand)
    tell(work, match, readers, _only_turn_card)


async def _tell_with_extras(
    work: UnitOfWork, match: Match, reader: Destination, render: Render, *, has_missed: bool
) -> None:
    await work.emit(page := PlayerPage(reader.t, match, reader.chat, has_missed))
    shown = render(reader.t, scene_of(work, match, reader))
    send(work, reader, with_extras(reader.t, shown, page.notes, page.rows))


def _first_hand(t: Language, scene: Scene) -> Screen:
    """The hand as first dealt. Sending it removes the lobby's buttons from this chat."""
    return replace(turn.hand(t, scene), retires=scene.heading.id)


def _only_turn_card(t: Language, scene: Scene) -> Screen:
    return replace(turn.turn_card(t, scene), retires=scene.heading.id)


def _starting_turn(reader: Destination, match: Match) -> Destination:
    """Mark the destination of the player on turn, so that their clock waits for the delivery."""
    if reader.seat != match.game.turn or not match.traits.has_turn_clock:
        return reader
    return replace(reader, game=match.id, starts_turn=match.game.turn_number)
