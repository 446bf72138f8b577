"""Cards that say what is about to happen, for what cannot be undone."""

from collections.abc import Collection

from tgbot.screens.language import Language
from tgbot.screens.payloads import Owner
from tgbot.screens.scene import Scene
from tgbot.screens.screen import Screen, button, lines, screen
from tgbot.screens.taps import Action, Tap


def resignation(t: Language, scene: Scene, seat: int) -> Screen:
    owner = Owner(scene.players[seat].id)
    confirmed = scene.tap(Action.RESIGN_CONFIRMED).carrying(owner)
    return screen(
        t,
        lines(scene.heading.title(t), t("resign.confirm", player=scene.name(t, seat))),
        keyboard=[
            [
                button(t("button.resign_confirm"), confirmed),
                button(t("button.cancel"), Tap(Action.DISMISS).carrying(owner)),
            ]
        ],
    )


def cancellation(t: Language, scene: Scene, voters: Collection[int]) -> Screen:
    agreed = [scene.name(t, s) for s, player in enumerate(scene.players) if player.id in voters]
    return screen(
        t,
        lines(scene.heading.title(t), t("cancel.confirm")),
        t("cancel.agreed", players=t.listing(agreed)) if agreed else None,
        keyboard=[[button(t("button.cancel_confirm"), scene.tap(Action.CANCEL_CONFIRMED))]],
    )


def forgetting(t: Language, user_id: int) -> Screen:
    owner = Owner(user_id)
    return screen(
        t,
        t("forget.confirm"),
        keyboard=[
            [
                button(t("button.forget_confirm"), Tap(Action.FORGET_CONFIRMED).carrying(owner)),
                button(t("button.cancel"), Tap(Action.DISMISS).carrying(owner)),
            ]
        ],
    )
