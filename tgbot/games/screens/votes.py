"""The card of a vote to cancel a game, and what it turns into."""

from collections.abc import Collection

from tgbot.games.screens.news import to_the_game
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import outcome
from tgbot.rules.votes import VoteEnd, vote_seconds
from tgbot.ui.language import Language
from tgbot.ui.screen import Screen, Style, button, last_row, lines, screen
from tgbot.ui.taps import Action
from tgbot.ui.times import duration


def card(t: Language, scene: Scene, voters: Collection[int]) -> Screen:
    view, players = scene.view, scene.players
    agreed = [seat for seat, player in enumerate(players) if player.id in voters]
    people = [s for s, player in enumerate(players) if player.is_user and s not in view.out]
    rule = t("cancel.all_or_admin") if scene.traits.shown_in_group else t("cancel.all")
    standing = lines(
        t("cancel.agreed", players=t.listing(scene.name(t, seat) for seat in agreed)),
        t("cancel.lapses", duration=duration(t, vote_seconds(scene.options.turn_seconds))),
    )
    no = button(t("button.play_on"), scene.tap(Action.CANCEL_REFUSED))
    yes = t("button.cancel_confirm"), scene.tap(Action.CANCEL_CONFIRMED), Style.DANGER
    return screen(
        t,
        lines(scene.heading.title(t), t("cancel.confirm"), None if people == [view.seat] else rule),
        standing if agreed else None,
        keyboard=[[to_the_game(t, scene), no] if view.seat in agreed else last_row(*yes, no)],
        live=live_name(scene.heading.id),
        retires=live_name(scene.heading.id),
    )


def superseded(t: Language, scene: Scene) -> Screen:
    """The text for a card replaced by a newer one. It is no longer updated, so names no voters."""
    return screen(
        t, lines(scene.heading.title(t), t("cancel.below")), retires=live_name(scene.heading.id)
    )


def ended(t: Language, scene: Scene, why: VoteEnd) -> Screen:
    text = lines(scene.heading.title(t), ending(t, why))
    return screen(t, text, keyboard=[[to_the_game(t, scene)]], retires=live_name(scene.heading.id))


def ending(t: Language, why: VoteEnd) -> str:
    return t(f"cancel.ended.{why}")


def overtaken(t: Language, scene: Scene) -> Screen:
    """What the vote's card turns into when the game ends, whether or not the vote ended it."""
    return screen(
        t, lines(scene.heading.title(t), outcome(t, scene)), retires=live_name(scene.heading.id)
    )


def live_name(game_id: str) -> str:
    return f"{game_id}-vote"
