"""The challenge card, before, during and after its game."""

from tgbot.features.challenges.buttons import ChallengeAction, ChallengeOffer
from tgbot.features.challenges.rules import Offer
from tgbot.games.screens import race
from tgbot.games.screens.scene import Scene
from tgbot.games.screens.sentences import all_codes, duel_record, outcome
from tgbot.ui.language import Language
from tgbot.ui.names import shown_name
from tgbot.ui.screen import Button, Screen, Style, button, lines, link, screen
from tgbot.ui.taps import Action, Tap
from tgbot.ui.times import duration


def challenge(t: Language, name: str, offer: Offer, turn_seconds: int) -> Screen:
    accept = Tap(ChallengeAction.ACCEPT).carrying(ChallengeOffer(offer))
    return screen(
        t,
        t("challenge.card", player=shown_name(t, name)),
        t("challenge.how", duration=duration(t, turn_seconds)),
        keyboard=[[button(t("button.join"), accept, Style.PRIMARY)]],
    )


def score(t: Language, scene: Scene) -> Screen:
    """The card once its game has begun: the public score, and finally the result."""
    view = scene.view
    title = lines(
        scene.heading.title(t), t("challenge.players", one=scene.name(t, 0), other=scene.name(t, 1))
    )
    if view.is_running:
        turn = t("line.turn", player=scene.name(t, view.turn))
        return screen(
            t,
            title,
            race.standings(t, scene),
            lines(t("challenge.moves", count=len(view.history)), turn),
            keyboard=[[link(t("button.play"), scene.heading.link(Action.OPEN))]],
        )
    again = _choose_a_chat(t("button.challenge_again"))
    return screen(
        t, title, outcome(t, scene), all_codes(t, scene), duel_record(t, scene), keyboard=[[again]]
    )


def way_back(t: Language) -> Screen:
    """Leads a user who has just started the bot back to sending a challenge."""
    return screen(t, t("inline.started"), keyboard=[[_choose_a_chat(t("button.send_challenge"))]])


def _choose_a_chat(label: str) -> Button:
    """A button that opens the chat picker. The current-chat variant does not work in channels."""
    return {"text": label, "switch_inline_query": ""}
