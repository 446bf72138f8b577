"""For each old module, where its names and methods are now."""

_STEPS = "tgbot.conversations"
_RUNTIME = "tgbot.runtime"
_STORAGE = "tgbot.compat.storage"
_SUPERSEDED = "tgbot.compat.superseded"


def _now_in(module: str, *names: str, **renamed: str) -> dict[str, str]:
    pairs = {name: name for name in names} | renamed
    return {old: f"{module}:{new}" for old, new in pairs.items()}


MOVED: dict[str, dict[str, str]] = {
    f"{_STEPS}.configuring": {
        **_now_in(f"{_STEPS}.settings", "SettingsStep", "open_menu", "set_default"),
        **_now_in(f"{_STEPS}.settings", "set_quiet_hours", "set_zone"),
        **_now_in(f"{_STEPS}.language", set_language="choose"),
        **_now_in(_SUPERSEDED, handlers="configuring_handlers"),
    },
    f"{_STEPS}.finding": {
        **_now_in(f"{_STEPS}.which_game", "choose_match", "match_to_move_in", "scene_for"),
        **_now_in(_SUPERSEDED, "is_here", "running_here", "seat_in", "tapped_match"),
    },
    f"{_STEPS}.gathering": {
        **_now_in(f"{_STEPS}.lobby", "new_game", "join", "leave", "begin", "set_option", "close"),
        **_now_in(f"{_STEPS}.rematch", rematch="ask_for"),
        **_now_in(f"{_STEPS}.solo", solo="begin", lesson="begin_lesson"),
        **_now_in(_SUPERSEDED, "change_computers", "find_lobby", handlers="gathering_handlers"),
    },
    f"{_STEPS}.looking": {
        **_now_in(f"{_STEPS}.board", "turn_page", show_board="show"),
        **_now_in(f"{_STEPS}.games", show_games="show"),
        **_now_in(f"{_STEPS}.hand", "peek", show_hand="show"),
        **_now_in(f"{_STEPS}.review", show_review="show"),
        **_now_in(f"{_STEPS}.turn", show_turn="show"),
        **_now_in(_SUPERSEDED, handlers="looking_handlers"),
    },
    f"{_STEPS}.moving": {
        **_now_in(f"{_STEPS}.moves", "ask_command", "guess_command", "typed_move"),
        **_now_in(f"{_STEPS}.moves", "back_to_turn", "handlers"),
        **_now_in(_SUPERSEDED, "close_wizard"),
    },
    f"{_STEPS}.quitting": {
        **_now_in(f"{_STEPS}.cancel", offer_cancellation="offer", agree_to_cancel="confirm"),
        **_now_in(f"{_STEPS}.confirm_cards", "dismiss"),
        **_now_in(f"{_STEPS}.forget", offer_forgetting="offer", forget="confirm"),
        **_now_in(f"{_STEPS}.resign", offer_resignation="offer", resign="confirm"),
        **_now_in(_SUPERSEDED, handlers="quitting_handlers"),
    },
    f"{_STEPS}.reading": {
        **_now_in(f"{_STEPS}.help_pages", "help_page", "privacy", "rules"),
        **_now_in(f"{_STEPS}.routes", "DEEP_LINKS"),
        **_now_in(f"{_STEPS}.scores", "stats", "top"),
        **_now_in(_SUPERSEDED, "start", "skip_lesson", handlers="reading_handlers"),
    },
    f"{_STEPS}.routing": {
        **_now_in(f"{_STEPS}.confirm_cards", "check_owner"),
        **_now_in(_SUPERSEDED, "on_both"),
    },
    f"{_STEPS}.typed.guesses": _now_in("tgbot.compat.typed", "numbers_in"),
    f"{_STEPS}.typed.questions": _now_in("tgbot.compat.typed", "Inexpressible", "read_question"),
    f"{_STEPS}.typed.words": _now_in(
        "tgbot.compat.words", "Kind", "Word", "NUMBER_WORDS", "words", "is_unknown"
    ),
    f"{_STEPS}.visit": _now_in(f"{_STEPS}.members", "is_present", "LOOKUP_SECONDS", "log"),
    "tgbot.play.announcements": {
        **_now_in(_SUPERSEDED, "announce_deal", "announce_move", "announce_end"),
        **_now_in(_SUPERSEDED, "audience", "reachable_group"),
    },
    "tgbot.play.beginnings": _now_in(_SUPERSEDED, "LESSON_DEAL", "LESSON_OPENING"),
    "tgbot.play.lobbies": {
        **_now_in("tgbot.announcements.lobbies", "show"),
        **_now_in("tgbot.play.rematches", "rematch_lobby"),
    },
    "tgbot.play.moves": _now_in("tgbot.play.cancelling", "call_off", "vote_to_cancel"),
    "tgbot.play.people": {
        **_now_in("tgbot.announcements.scenes", "games_of"),
        **_now_in("tgbot.play.forgetting", "forget"),
    },
    "tgbot.play.post": _now_in(
        _SUPERSEDED, "letter", "to_group", "to_player", "to_user", "to_venue"
    ),
    "tgbot.play.work": {
        "Work.heading": f"{_SUPERSEDED}:heading",
        "Work.scene": f"{_SUPERSEDED}:scene",
    },
    "tgbot.rules.view": _now_in("tgbot.rules.hearing", "as_heard_by"),
    "tgbot.runtime.bot_api": _now_in(_SUPERSEDED, "wait_out"),
    "tgbot.runtime.pacing": {
        **_now_in(f"{_RUNTIME}.chat_limits", "CHAT_BURST", "CHAT_SECONDS"),
        **_now_in(f"{_RUNTIME}.chat_limits", "GROUP_MESSAGES", "GROUP_SECONDS"),
        **_now_in(_STORAGE, "OVERALL", "NEWS"),
    },
    "tgbot.runtime.sender": _now_in(
        f"{_RUNTIME}.delivery", "LONGEST_PAUSE", "MAX_SENDS_AT_ONCE", "PICTURE_TRIES"
    ),
    "tgbot.screens.ask": _now_in("tgbot.screens.values", "NEAREST_VALUES"),
    "tgbot.screens.confirmations": _now_in("tgbot.screens.votes", cancellation="card"),
    "tgbot.screens.options": _now_in(_SUPERSEDED, "changed"),
    "tgbot.screens.taps": {"Tap.number": f"{_SUPERSEDED}:number"},
    "tgbot.screens.times": _now_in("tgbot.months", "solar_month"),
    "tgbot.store.embedded": _now_in("tgbot.store.shared_folder", "MAX_SOCKET_PATH"),
    "tgbot.store.transaction": {
        f"Transaction.{name}": f"{_STORAGE}:{name}" for name in ("remember_played", "take_played")
    },
    "tgbot.store.queues": _now_in(_STORAGE, "NEW_ENTRIES") | {"Queue.read": f"{_STORAGE}:read"},
    "tgbot.store.sent": _now_in(_STORAGE, "Window") | {"Sent.book": f"{_STORAGE}:book"},
}
