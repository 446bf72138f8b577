"""The lobby card, from opening to its last state, and what its players are told in private."""

from collections.abc import Sequence
from dataclasses import replace

from tgbot.features.lobbies.buttons import LobbyAction
from tgbot.features.lobbies.rules import Closing
from tgbot.games.screens import options
from tgbot.games.screens.scene import Heading, ModeScreens, Scene
from tgbot.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from tgbot.rules.lobby import Guest, Lobby
from tgbot.rules.player import Level, Player
from tgbot.ui.language import Language, isolated
from tgbot.ui.names import mention, player_name
from tgbot.ui.payloads import LevelChoice, Unfolding
from tgbot.ui.screen import (
    Button,
    Keyboard,
    Screen,
    Style,
    button,
    confirm_card,
    last_row,
    lines,
    menu_row,
    screen,
    share,
)
from tgbot.ui.taps import ButtonAction, Tap


class OrdinaryScreens(ModeScreens):
    """Screens for games that start from a lobby. They add the rematch and next-table buttons."""

    def result_keyboard(self, t: Language, scene: Scene, looking_back: list[Button]) -> Keyboard:
        rematch = [button(t("button.rematch"), scene.tap(LobbyAction.REMATCH))]
        return [rematch if scene.traits.has_rematch else [], looking_back]

    def group_row(self, t: Language, scene: Scene) -> list[Button]:
        has_just_filled = len(scene.players) == MAX_PLAYERS > len(scene.view.history)
        return (
            [button(t("button.next_table"), scene.tap(LobbyAction.JOIN))] if has_just_filled else []
        )


def closing(t: Language, heading: Heading, lobby: Lobby, user_id: int) -> Screen:
    others = t.listing(player_name(t, p, lobby.everyone) for p in lobby.people_besides(user_id))
    warning = others and t("lobby.ends_for", players=others)
    text = lines(heading.title(t), t("lobby.confirm_close"), warning)
    confirmed = Tap(LobbyAction.CLOSE_CONFIRMED, heading.id)
    return confirm_card(t, text, t("button.close_confirm"), confirmed, user_id)


def lobby_card(
    t: Language,
    heading: Heading,
    lobby: Lobby,
    *,
    by_invitation: bool,
    options_shown: bool = False,
    computers_shown: bool = False,
    news: str = "",
) -> Screen:
    everyone = lobby.everyone
    seats = [
        ("" if player.level else "👤 ") + player_name(t, player, everyone)
        for player in lobby.players
    ]
    awaited = [t("lobby.awaited", player=mention(t, player, everyone)) for player in lobby.awaited]
    if awaited:
        status = t("lobby.rematch")
    else:
        status = t("lobby.ready") if len(lobby.players) >= MIN_PLAYERS else t("lobby.waiting")
    kept = [t("lobby.kept", player=_mention_of(t, guest)) for guest in lobby.guests]
    invitation = heading.link(LobbyAction.JOIN) if by_invitation and not awaited else ""
    count = t("lobby.players", seated=len(lobby.players), most=MAX_PLAYERS)
    card = screen(
        t,
        lines(heading.title(t), news, status),
        lines(count, *seats, *awaited, *kept),
        invitation and t("lobby.invite", sentence=t("lobby.invitation"), link=invitation),
        options.describe(t, lobby.options, in_brief=not options_shown),
        keyboard=_keyboard(
            t,
            heading,
            lobby,
            invitation,
            options_shown=options_shown,
            computers_shown=computers_shown,
        ),
        live=heading.id,
        retires=heading.id,
    )
    return replace(card, unhurried=options_shown)


def closed_card(
    t: Language,
    heading: Heading,
    lobby: Lobby,
    why: Closing,
    by: Player | None,
    *,
    in_group: bool,
) -> Screen:
    news = departure(t, lobby, by) if by and why is Closing.DECLINED else None
    title = lines(heading.title(t), news, t(f"lobby.closed.{why}"))
    if why is Closing.BEGUN:
        settled = replace(lobby.options.for_players(len(lobby.players)), answers_by_size=False)
        # The same action as 🙋, which a slow phone may still show.
        onward = [button(t("button.next_table"), Tap(LobbyAction.JOIN, heading.id))]
        keyboard = [onward] if in_group and len(lobby.players) == MAX_PLAYERS else []
        return screen(t, title, options.describe(t, settled), keyboard=keyboard, retires=heading.id)
    keyboard = _onward(t) if in_group else [menu_row(t, "games", "help")]
    return screen(t, title, keyboard=keyboard, retires=heading.id)


def begun_without(t: Language, heading: Heading) -> Screen:
    """Tells an awaited player that the rematch has begun without them."""
    text = lines(heading.title(t), t("lobby.begun_without"))
    return screen(t, text, keyboard=_onward(t), retires=heading.id)


def start_me_first(t: Language, heading: Heading, player: Player) -> Screen:
    return screen(
        t,
        lines(heading.title(t), t("lobby.start_me_first", player=mention(t, player))),
        keyboard=[[button(t("button.join"), Tap(LobbyAction.JOIN, heading.id))]],
    )


def seated(t: Language, heading: Heading, news: str = "") -> Screen:
    """A player's private message about a lobby whose card is in a group."""
    text = lines(heading.title(t), news or t("lobby.seated"))
    keyboard = [[*menu_row(t, "rules"), _leave(t, heading)]]
    return screen(t, text, keyboard=keyboard, live=heading.id, retires=heading.id)


def rematch_offer(t: Language, heading: Heading, lobby: Lobby) -> Screen:
    """The private invitation to a group's rematch."""
    by = next(player for player in lobby.everyone if player.id == lobby.creator)
    text = lines(heading.title(t), t("lobby.offer", player=player_name(t, by, lobby.everyone)))
    join = button(t("button.join"), Tap(LobbyAction.JOIN, heading.id), Style.PRIMARY)
    keyboard = [[join, _leave(t, heading)]]
    return screen(t, text, keyboard=keyboard, live=heading.id, retires=heading.id)


def arrival(t: Language, lobby: Lobby, player: Player) -> str:
    return t("lobby.came", player=player_name(t, player, lobby.everyone))


def departure(t: Language, lobby: Lobby, player: Player) -> str:
    name = player_name(t, player, tuple({p.id: p for p in (*lobby.everyone, player)}.values()))
    return t("lobby.declined", player=name) if lobby.expected else t("lobby.went", player=name)


def _keyboard(
    t: Language,
    heading: Heading,
    lobby: Lobby,
    invitation: str,
    *,
    options_shown: bool,
    computers_shown: bool,
) -> Keyboard:
    """The lobby's buttons: two fixed rows to join and begin, with the expandable ones above them.

    A second tap on the button that opened the lobby can land on this card. So no button in the
    fixed rows changes anything for a player who is alone in it.
    """

    def tap(action: ButtonAction) -> Tap:
        # The player count serves as the turn number, so a double tap adds only one computer.
        return Tap(action, heading.id, len(lobby.players))

    if invitation:
        door = share(t("button.share"), invitation, t("lobby.invitation"))
    else:
        door = button(t("button.join"), tap(LobbyAction.JOIN), Style.PRIMARY)
    add_computer = tap(LobbyAction.ADD_COMPUTER).carrying
    computers = [
        [button(t("button.drop_computer"), tap(LobbyAction.DROP_COMPUTER))],
        [button(t(f"button.level.{level}"), add_computer(LevelChoice(level))) for level in Level],
    ]
    folded = [
        *options.buttons(t, lobby.options, tap(LobbyAction.SET_OPTION)),
        [
            button(t("button.leave"), tap(LobbyAction.LEAVE)),
            button(t("button.close_lobby"), tap(LobbyAction.CLOSE_LOBBY)),
        ],
    ]
    unfolding = [
        button(
            t("button.computers"),
            tap(LobbyAction.LOBBY_COMPUTERS).carrying(Unfolding(not computers_shown)),
        ),
        button(
            t("button.hide_options") if options_shown else t("button.options"),
            tap(LobbyAction.LOBBY_OPTIONS).carrying(Unfolding(not options_shown)),
        ),
    ]
    return [
        [button(t("button.free_seats"), tap(LobbyAction.FREE_SEATS))]
        if lobby.guests and options_shown
        else [],
        *(folded if options_shown else ()),
        *(computers if computers_shown else ()),
        [door],
        last_row(t("button.begin"), tap(LobbyAction.BEGIN), Style.SUCCESS, *unfolding),
    ]


def _mention_of(t: Language, guest: Guest) -> str:
    if guest.id:
        return mention(t, Player(guest.id, guest.name))
    return isolated(f"@{guest.username}")


def _leave(t: Language, heading: Heading) -> Button:
    return button(t("button.leave"), Tap(LobbyAction.LEAVE, heading.id))


def _onward(t: Language) -> Keyboard:
    return [menu_row(t, "new"), menu_row(t, "rules", "help")]


def ways_out(t: Language, to_close: Sequence[Heading], to_leave: Sequence[Heading]) -> list[Button]:
    """The close and leave buttons for /cancel's list of choices."""
    close, leave = LobbyAction.CLOSE_LOBBY, LobbyAction.LEAVE
    return [
        *(button(t("button.close_this", game=h.label(t)), Tap(close, h.id)) for h in to_close),
        *(button(t("button.leave_this", game=h.label(t)), Tap(leave, h.id)) for h in to_leave),
    ]
