"""/tournament, and the buttons of its card."""

from dataclasses import replace

from tgbot.announcements.destinations import NOTICE_SECONDS
from tgbot.announcements.tournaments import scene_of
from tgbot.conversations import confirm_cards
from tgbot.conversations.prompts import ask_to_come
from tgbot.conversations.visit import Visit
from tgbot.play import tournament_requests as requests
from tgbot.play.access import bring_here, is_in_sight
from tgbot.play.tournaments import open_for
from tgbot.rules.player import Player
from tgbot.screens import confirmations, options, pages, standings
from tgbot.screens import tournament as screens
from tgbot.screens.language import tidy_name
from tgbot.screens.payloads import OptionChoice, Page, Unfolding
from tgbot.screens.screen import Screen
from tgbot.screens.taps import Action, Tap
from tgbot.store.tournaments import Contest


async def show(visit: Visit, _: Tap) -> None:
    contest = await requests.at_hand(visit.work, visit)
    if contest is None:
        contest = await requests.open_sign_up(visit.work, visit, tidy_name(visit.chat.title or ""))
        if not (visit.user.reachable or visit.anonymous):
            _lead_to_private(visit, contest)
    elif visit.private:
        for each in await open_for(visit.work, visit.user):
            visit.send(_own_page(visit, each))
    elif is_in_sight(visit, contest.venue):
        bring_here(visit.work, visit, contest, takes_part=contest.tournament.is_in(visit.user.id))
        await requests.bring_down(visit.work, contest)
    else:
        visit.send(screens.in_another_topic(visit.t, scene_of(contest)))


async def show_standings(visit: Visit, tap: Tap) -> None:
    contest = await requests.find(visit.work, visit, tap.game)
    if tap.detail:
        visit.show(_own_page(visit, contest, Page.decode(tap.detail).number))
    else:
        visit.send(_own_page(visit, contest))


async def sign_up(visit: Visit, tap: Tap) -> None:
    contest = await requests.sign_up(visit.work, visit, tap.game)
    if not visit.user.reachable:
        _lead_to_private(visit, contest)
    elif visit.confidential:
        visit.replace(_own_page(visit, contest))
    else:
        visit.notify("notice.signed_up")


async def offer_withdrawal(visit: Visit, tap: Tap) -> None:
    """Before the start it costs nothing, and needs no confirming."""
    contest = await requests.entered(visit.work, visit, tap.game)
    if contest.tournament.rounds:
        player = Player(visit.user.id, visit.user.name)
        _ask(visit, confirmations.withdrawal(visit.t, contest.id, player))
        return
    await requests.withdraw(visit.work, visit, contest.id)
    if visit.confidential:
        visit.replace(_own_page(visit, contest))
    else:
        visit.notify("notice.withdrawn")


async def withdraw(visit: Visit, tap: Tap) -> None:
    confirm_cards.check_owner(visit, tap)
    await requests.withdraw(visit.work, visit, tap.game)
    _settle(visit, visit.t("notice.withdrawn"))


async def set_option(visit: Visit, tap: Tap) -> None:
    choice = OptionChoice.decode(tap.detail)
    await requests.set_option(visit.work, visit, tap.game, choice.name, choice.word)
    visit.say(options.chosen_line(visit.own_t, choice))


async def unfold(visit: Visit, tap: Tap) -> None:
    shown = Unfolding.decode(tap.detail).shown
    await requests.show_options(visit.work, visit, tap.game, shown=shown)


async def begin(visit: Visit, tap: Tap) -> None:
    if not await requests.begin(visit.work, visit, tap.game):
        visit.notify("notice.asked_to_confirm")


async def offer_to_stop(visit: Visit, tap: Tap) -> None:
    contest = await requests.stoppable(visit.work, visit, tap.game)
    has_begun = bool(contest.tournament.rounds)
    _ask(visit, confirmations.stopping(visit.t, contest.id, visit.owner, has_begun=has_begun))


async def stop(visit: Visit, tap: Tap) -> None:
    await requests.stop(visit.work, visit, tap.game)
    _settle(visit, visit.t("notice.stopped"))


def _own_page(visit: Visit, contest: Contest, page: int | None = None) -> Screen:
    """Without a page, the one that they are on."""
    scene = scene_of(contest, private=visit.private)
    entrant = contest.tournament.entrant_of(visit.user.id)
    if contest.tournament.is_signing_up:
        return screens.before_the_start(visit.t, scene, is_entered=entrant is not None)
    page = standings.page_of(scene, entrant) if page is None else page
    return standings.table(visit.t, scene, page, entrant)


def _lead_to_private(visit: Visit, contest: Contest) -> None:
    if visit.tap:
        visit.answer.url = Tap(Action.SIGN_UP, contest.id).link(visit.work.bot_username)
    else:
        ask_to_come(
            visit,
            screens.start_me_first(visit.t, contest.id, Player(visit.user.id, visit.user.name)),
        )


def _ask(visit: Visit, card: Screen) -> None:
    visit.send(confirm_cards.awaiting(visit, card))


def _settle(visit: Visit, text: str) -> None:
    confirm_cards.answered(visit)
    notice = pages.notice(visit.t, text, private=visit.private)
    visit.replace(replace(notice, retires=confirmations.LIVE_NAME), NOTICE_SECONDS)
