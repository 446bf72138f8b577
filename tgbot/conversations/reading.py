"""Pages to read: the welcome, rules, help, privacy, statistics and the rating table."""

from tgbot.conversations import asking, gathering, guessing, looking, quitting
from tgbot.conversations.routing import (
    Handler,
    Step,
    by_a_person,
    in_private,
    on_both,
    on_command,
    on_tap,
)
from tgbot.conversations.visit import Visit
from tgbot.play.ratings import scores_of
from tgbot.rules.refusal import Reason, Refusal
from tgbot.screens import pages, scores
from tgbot.screens.taps import Action, Tap, read_link

DEEP_LINKS: dict[Action, Step] = {
    Action.JOIN: gathering.join,
    Action.OPEN: looking.show_turn,
    Action.HAND: looking.show_hand,
    Action.GAMES: looking.show_games,
    Action.REVIEW: looking.show_review,
    Action.ASK: asking.show_step,
    Action.GUESS: guessing.show_step,
    Action.FORGET: quitting.offer_forgetting,
}


async def start(visit: Visit, _: Tap) -> None:
    if not visit.private:
        # "Add to group" links send this payload, and being added brings a welcome of its own.
        if visit.typed != pages.ADDED_BY_LINK:
            visit.send(pages.group_welcome(visit.t))
    elif (link := read_link(visit.typed)) and link.action in DEEP_LINKS:
        await DEEP_LINKS[link.action](visit, link)
    else:
        user = visit.user
        visit.send(
            pages.private_welcome(
                visit.t, visit.work.bot_username, offer_lesson=not user.lesson_offered
            )
        )
        user.lesson_offered = True
        visit.work.store.put(user)


async def skip_lesson(visit: Visit, _: Tap) -> None:
    visit.show(pages.private_welcome(visit.t, visit.work.bot_username, offer_lesson=False))


async def rules(visit: Visit, _: Tap) -> None:
    visit.send(pages.rules(visit.t))


async def help_page(visit: Visit, _: Tap) -> None:
    visit.send(pages.help_page(visit.t, private=visit.private))


async def privacy(visit: Visit, _: Tap) -> None:
    visit.send(pages.privacy(visit.t, private=visit.private))


async def stats(visit: Visit, _: Tap) -> None:
    visit.send(scores.stats(visit.t, visit.user.name, visit.user.stats))


async def top(visit: Visit, tap: Tap) -> None:
    if visit.group is None:
        raise Refusal(Reason.GROUPS_ONLY)
    tables = await scores_of(visit.work, visit.group)
    if tap.detail == "all":
        table = scores.top(visit.t, tables.all_time.values(), None)
    else:
        table = scores.top(visit.t, tables.this_month.values(), tables.month)
    (visit.show if tap.detail else visit.send)(table)


def handlers() -> list[Handler]:
    return [
        on_command("start", Action.HELP, start),
        on_tap(Action.SKIP_LESSON, in_private(skip_lesson)),
        *on_both("rules", Action.RULES, rules),
        *on_both("help", Action.HELP, help_page),
        *on_both("privacy", Action.PRIVACY, privacy),
        *on_both("stats", Action.STATS, by_a_person(stats)),
        *on_both("top", Action.TOP, top),
    ]
