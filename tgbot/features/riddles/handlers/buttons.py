"""/riddle, and the buttons under a riddle."""

from tgbot.chat.context import UpdateContext
from tgbot.features.riddles.announcements import scene_of
from tgbot.features.riddles.buttons import DifficultyChoice
from tgbot.features.riddles.documents import RiddlePlayer, StoredRiddle
from tgbot.features.riddles.rules.riddle import Difficulty
from tgbot.features.riddles.screens import cards
from tgbot.features.riddles.service import alone, requests, together
from tgbot.games.handlers import confirm_cards
from tgbot.rules.cards import Code, to_code
from tgbot.rules.drafts import GuessDraft
from tgbot.ui.language import language
from tgbot.ui.payloads import Switch
from tgbot.ui.screen import Screen, with_first_line
from tgbot.ui.taps import Tap
from tgbot.util.languages import LANGUAGES
from tgbot.util.text import bare


async def show(context: UpdateContext, tap: Tap) -> None:
    work, user = context.work, context.user
    level = DifficultyChoice.decode(tap.detail).level if tap.detail else _level_named(context.typed)
    if context.group:
        await together.post(work, context, context.chat.title or "", level)
        return
    if tap.game:
        stored = await alone.follow_link(work, user, tap.game)
    else:
        stored = await alone.resume_or_deal(work, user, level)
    if stored.is_open:
        context.send(cards.card(context.t, scene_of(work, stored)))
    else:
        context.send(
            with_first_line(context.t, context.t("riddle.seen"), _verdict(context, stored))
        )


async def choose_difficulty(context: UpdateContext, _: Tap) -> None:
    context.send(cards.difficulties(context.t))


async def key_in(context: UpdateContext, tap: Tap) -> None:
    stored = await requests.answerable(context.work, context, tap.game)
    step = answer_step(context, stored, GuessDraft.decode(tap.detail))
    (context.show if tap.detail else context.send)(step)  # The riddle's own card stays.


def answer_step(context: UpdateContext, stored: StoredRiddle, draft: GuessDraft) -> Screen:
    step = cards.answering(context.t, scene_of(context.work, stored), draft)
    return confirm_cards.awaiting(context, step)


async def put_away(context: UpdateContext, tap: Tap) -> None:
    stored = await requests.visible(context.work, context, tap.game)
    confirm_cards.answered(context)
    if context.ephemeral:
        context.remove_tapped()
    else:
        context.show(cards.put_away(context.t, scene_of(context.work, stored)))


async def answer(context: UpdateContext, tap: Tap) -> None:
    code = to_code(GuessDraft.decode(tap.detail).cards)
    context.replace(
        _verdict(context, await requests.answer(context.work, context, tap.game, code), code)
    )


async def offer_to_reveal(context: UpdateContext, tap: Tap) -> None:
    stored = await requests.revealable(context.work, context, tap.game)
    card = cards.revealing(context.t, scene_of(context.work, stored))
    context.send(confirm_cards.awaiting(context, card))


async def reveal(context: UpdateContext, tap: Tap) -> None:
    context.replace(_verdict(context, await requests.reveal(context.work, context, tap.game)))


async def explain(context: UpdateContext, tap: Tap) -> None:
    stored = await requests.explainable(context.work, context, tap.game)
    context.send(cards.solution(context.t, scene_of(context.work, stored)))


async def set_wanted(context: UpdateContext, tap: Tap) -> None:
    wanted = Switch.decode(tap.detail).on
    await together.set_wanted(context.work, context, wanted=wanted)
    context.say(cards.setting_line(context.own_t, on=wanted))
    await context.run_step("settings", detail="back")


def _verdict(context: UpdateContext, stored: StoredRiddle, code: Code | None = None) -> Screen:
    confirm_cards.answered(context)
    progress = None if stored.venue else RiddlePlayer.of(context.user).progress
    return cards.verdict(context.t, scene_of(context.work, stored), code, progress)


def _level_named(text: str) -> Difficulty | None:
    """The level in "/riddle hard", by its name in any language or by its number."""
    for level in Difficulty:
        names = (language(code)(f"difficulty.{level.name.lower()}") for code in LANGUAGES)
        if {*map(bare, text.split())} & {str(level.value), *map(bare, names)}:
            return level
    return None
