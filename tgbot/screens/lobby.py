"""The lobby card, from opening to its last state."""

from dataclasses import replace
from urllib.parse import quote

from tgbot.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from tgbot.rules.lobby import Closing, Lobby
from tgbot.rules.player import Level, Player
from tgbot.screens import options
from tgbot.screens.language import Language
from tgbot.screens.payloads import LevelChoice
from tgbot.screens.scene import Heading, mention, player_name
from tgbot.screens.screen import Screen, button, lines, link, screen
from tgbot.screens.taps import Action, Tap


def lobby_card(t: Language, heading: Heading, lobby: Lobby, *, by_invitation: bool) -> Screen:
    def tap(action: Action) -> Tap:
        # The head count stands in for a turn number: a doubled tap adds one computer, not two.
        return Tap(action, heading.id, len(lobby.players))

    everyone = (*lobby.players, *lobby.awaited)
    seats = [
        ("" if player.level else "👤 ") + player_name(t, player, everyone)
        for player in lobby.players
    ]
    awaited = [t("lobby.awaited", player=mention(t, player, everyone)) for player in lobby.awaited]
    can_begin = len(lobby.players) >= MIN_PLAYERS
    invitation = heading.link(Action.JOIN)
    add_computer = tap(Action.ADD_COMPUTER).carrying

    door = [button(t("button.leave"), tap(Action.LEAVE))]
    if lobby.awaited or not by_invitation:
        door.insert(0, button(t("button.join"), tap(Action.JOIN)))
    else:
        door.insert(
            0, link(t("button.share"), f"https://t.me/share/url?url={quote(invitation, safe='')}")
        )
    closing = [button(t("button.close_lobby"), tap(Action.CLOSE_LOBBY))]
    if any(player.level for player in lobby.players):
        closing.insert(0, button(t("button.drop_computer"), tap(Action.DROP_COMPUTER)))

    return screen(
        t,
        lines(heading.title(t), t("lobby.ready") if can_begin else t("lobby.waiting")),
        lines(t("lobby.players", seated=len(lobby.players), most=MAX_PLAYERS), *seats, *awaited),
        t("lobby.invite", link=invitation) if by_invitation else None,
        options.describe(t, lobby.options),
        t("lobby.how"),
        keyboard=[
            door,
            [button(t("button.begin"), tap(Action.BEGIN))] if can_begin else [],
            [
                button(t(f"button.level.{level}"), add_computer(LevelChoice(level)))
                for level in Level
            ],
            *options.buttons(t, lobby.options, tap(Action.SET_OPTION)),
            closing,
        ],
    )


def closed_card(t: Language, heading: Heading, lobby: Lobby, why: Closing) -> Screen:
    title = lines(heading.title(t), t(f"lobby.closed.{why}"))
    if why is Closing.BEGUN:
        settled = replace(lobby.options.for_players(len(lobby.players)), answers_by_size=False)
        return screen(t, title, options.describe(t, settled))
    return screen(t, title, keyboard=[[button(t("menu.new"), Tap(Action.NEW_GAME))]])


def start_me_first(t: Language, heading: Heading, player: Player) -> Screen:
    return screen(
        t,
        lines(heading.title(t), t("lobby.start_me_first", player=mention(t, player))),
        keyboard=[[link(t("button.join_by_link"), heading.link(Action.JOIN))]],
    )


def seated(t: Language, heading: Heading) -> Screen:
    return screen(t, lines(heading.title(t), t("lobby.seated")))
