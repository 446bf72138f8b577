"""/tournament and its buttons, and /join, /leave, /begin, /cancel and /board for a tournament."""

from dataclasses import replace

from tgbot.chat.access import is_in_same_topic, venue_here
from tgbot.chat.context import UpdateContext
from tgbot.chat.destinations import NOTICE_SECONDS
from tgbot.chat.prompts import ask_to_come
from tgbot.chat.routing import Step
from tgbot.features.tournaments.announcements import scene_of
from tgbot.features.tournaments.buttons import TournamentAction
from tgbot.features.tournaments.documents import StoredTournament
from tgbot.features.tournaments.screens import sign_up as sign_up_screens
from tgbot.features.tournaments.screens import standings
from tgbot.features.tournaments.screens.rounds import in_another_topic
from tgbot.features.tournaments.screens.sign_up import stopping, withdrawal
from tgbot.features.tournaments.service import requests
from tgbot.features.tournaments.service.rounds import open_for
from tgbot.games.handlers import confirm_cards
from tgbot.games.screens import options
from tgbot.games.service.access import lobbies_here, running_here
from tgbot.rules.player import Player
from tgbot.rules.refusal import Refusal
from tgbot.ui import notices
from tgbot.ui.language import tidy_name
from tgbot.ui.payloads import OptionChoice, Page, Unfolding
from tgbot.ui.screen import CONFIRM_CARD, Screen
from tgbot.ui.taps import Tap


async def show(context: UpdateContext, _: Tap) -> None:
    stored = await requests.at_hand(context.work, context)
    if stored is None:
        stored = await requests.open_sign_up(
            context.work, context, tidy_name(context.chat.title or "")
        )
        if not (context.user.reachable or context.anonymous):
            _lead_to_private(context, stored)
    elif context.private:
        for each in await open_for(context.work, context.user):
            context.send(_own_page(context, each))
    elif is_in_same_topic(context, stored.venue):
        if venue := venue_here(
            context, stored.venue, takes_part=stored.tournament.is_in(context.user.id)
        ):
            stored.venue = venue
            context.work.store.put(stored)
        await requests.repost(context.work, stored)
    else:
        context.send(in_another_topic(context.t, scene_of(stored)))


async def show_standings(context: UpdateContext, tap: Tap) -> None:
    stored = await requests.find(context.work, context, tap.game)
    if tap.detail:
        context.show(_own_page(context, stored, Page.decode(tap.detail).number))
    else:
        context.send(_own_page(context, stored))


async def sign_up(context: UpdateContext, tap: Tap) -> None:
    stored = await requests.sign_up(context.work, context, tap.game)
    if not context.user.reachable:
        _lead_to_private(context, stored)
    elif context.confidential:
        context.replace(_own_page(context, stored))
    else:
        context.notify("notice.signed_up")


async def offer_withdrawal(context: UpdateContext, tap: Tap) -> None:
    """Withdraw at once during sign-up. Once the tournament has begun, ask to confirm first."""
    stored = await requests.entered(context.work, context, tap.game)
    if stored.tournament.rounds:
        player = Player(context.user.id, context.user.name)
        _ask(context, withdrawal(context.t, stored.id, player))
        return
    await requests.withdraw(context.work, context, stored.id)
    if context.confidential:
        context.replace(_own_page(context, stored))
    else:
        context.notify("notice.withdrawn")


async def withdraw(context: UpdateContext, tap: Tap) -> None:
    confirm_cards.check_owner(context, tap)
    await requests.withdraw(context.work, context, tap.game)
    _settle(context, context.t("notice.withdrawn"))


async def set_option(context: UpdateContext, tap: Tap) -> None:
    choice = OptionChoice.decode(tap.detail)
    await requests.set_option(context.work, context, tap.game, choice.name, choice.word)
    context.say(options.chosen_line(context.own_t, choice))


async def unfold(context: UpdateContext, tap: Tap) -> None:
    shown = Unfolding.decode(tap.detail).shown
    await requests.show_options(context.work, context, tap.game, shown=shown)


async def begin(context: UpdateContext, tap: Tap) -> None:
    if not await requests.begin(context.work, context, tap.game):
        context.notify("notice.asked_to_confirm")


async def offer_to_stop(context: UpdateContext, tap: Tap) -> None:
    stored = await requests.stoppable(context.work, context, tap.game)
    has_begun = bool(stored.tournament.rounds)
    _ask(context, stopping(context.t, stored.id, context.owner, has_begun=has_begun))


async def stop(context: UpdateContext, tap: Tap) -> None:
    await requests.stop(context.work, context, tap.game)
    _settle(context, context.t("notice.stopped"))


async def if_nothing_else(own: Step, usual: Step, context: UpdateContext, tap: Tap) -> None:
    """Commands such as /join mean the tournament if they can mean no lobby or game."""
    try:
        await usual(context, tap)
    except Refusal:
        if tap.game or not await _only_a_tournament_is_here(context):
            raise
        await own(context, tap)


async def instead_of_the_last_game(usual: Step, context: UpdateContext, tap: Tap) -> None:
    """With no game running, /board shows an open tournament."""
    is_idle = not tap.game and not await running_here(context.work, context)
    await (show if is_idle and await requests.at_hand(context.work, context) else usual)(
        context, tap
    )


def _own_page(context: UpdateContext, stored: StoredTournament, page: int | None = None) -> Screen:
    """The tournament as this user sees it. `page` defaults to the standings page with their row."""
    scene = scene_of(stored, private=context.private)
    entrant = stored.tournament.entrant_of(context.user.id)
    if stored.tournament.is_signing_up:
        return sign_up_screens.before_the_start(context.t, scene, is_entered=entrant is not None)
    page = standings.page_of(scene, entrant) if page is None else page
    return standings.table(context.t, scene, page, entrant)


def _lead_to_private(context: UpdateContext, stored: StoredTournament) -> None:
    if context.tap:
        context.answer.url = Tap(TournamentAction.SIGN_UP, stored.id).link(
            context.work.bot_username
        )
    else:
        ask_to_come(
            context,
            sign_up_screens.start_me_first(
                context.t, stored.id, Player(context.user.id, context.user.name)
            ),
        )


def _ask(context: UpdateContext, card: Screen) -> None:
    context.send(confirm_cards.awaiting(context, card))


def _settle(context: UpdateContext, text: str) -> None:
    confirm_cards.answered(context)
    notice = notices.notice(context.t, text, private=context.private)
    context.replace(replace(notice, retires=CONFIRM_CARD), NOTICE_SECONDS)


async def _only_a_tournament_is_here(context: UpdateContext) -> bool:
    games = await running_here(context.work, context)
    if await lobbies_here(context.work, context) or any(g.traits.counts_to_limits for g in games):
        return False
    return await requests.at_hand(context.work, context) is not None
