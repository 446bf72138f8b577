"""Migrations that bring games stored in earlier formats up to date."""

import string

from tgbot.store.migrations import Fields, Migrations

# Format 2 packed an ended game into base-64 digits, using these tables.
_DIGITS = string.digits + string.ascii_letters + "_-"

_BASE = len(_DIGITS)

_MODES = ("group", "private", "solo", "lesson", "daily", "tournament", "matched")

_RULES = {
    "deck": ("rising", "even"),
    "questions": ("table", "free"),
    "answers": ("public", "late", "whisper"),
}

_SUBJECTS = ("lowest", "middle", "highest", "any", "pair", "total", "spread")

_RELATIONS = ("greater", "less", "equal", "parity")

_VERBS = ("miss", "resign", "guess", *(f"{s} {r}" for s in _SUBJECTS for r in _RELATIONS))

_TERMS = ("", *(f"{sign}{place}" for sign in "+-" for place in range(6)))

_FIRST_NUMBER = len(_TERMS) ** 3
"""A packed reference below this is up to three terms; from this value up, a plain number."""

_SEATS, _CARDS, _MOVE_LENGTH = 4, 12, 4


def _store_the_mode(game: Fields) -> None:
    people = sum(player.get("level") is None for player in game["players"])
    if game.get("lesson"):
        game["mode"] = "lesson"
    elif game["venue"]:
        game["mode"] = "group"
    else:
        game["mode"] = "private" if people > 1 else "solo"


def _unpack_if_ended(game: Fields) -> None:
    if "ended" not in game:
        return
    game_id, mascot, digits, moves, turn_seconds, deadline, players, venue = game.pop("ended")
    mode, *numbers = map(_DIGITS.index, digits)
    option_rules, deal_rules = (
        {name: words[numbers.pop(0)] for name, words in _RULES.items()} for _ in range(2)
    )
    notepad, by_size = map(bool, divmod(numbers.pop(0), 2))
    codes = [[numbers.pop(0) for _ in range(3)] for _ in players]
    game |= game.pop("more", {}) | {
        "id": game_id,
        "mascot": mascot,
        "mode": _MODES[mode],
        "venue": venue and dict(zip(("chat", "thread", "title"), venue, strict=True)),
        "players": [dict(zip(("id", "name", "level"), each, strict=False)) for each in players],
        "options": {
            "rules": option_rules,
            "turn_seconds": turn_seconds,
            "notepad": notepad,
            "answers_by_size": by_size,
        },
        "deal": {"rules": deal_rules, "table": numbers, "codes": codes},
        "moves": [
            _unpacked_move(moves[at : at + _MOVE_LENGTH])
            for at in range(0, len(moves), _MOVE_LENGTH)
        ],
        "deadline": deadline,
    }


def _unpacked_move(digits: str) -> str:
    """Unpack a move: one digit for both seats, one for the verb, two for the reference or code."""
    seats, verb, high, low = map(_DIGITS.index, digits)
    (player, target), done, detail = divmod(seats, _SEATS), _VERBS[verb], high * _BASE + low
    if done in ("miss", "resign"):
        return f"{player} {done}"
    if done == "guess":
        return f"{player} guess {target} {' '.join(map(str, _three(detail, _CARDS)))}"
    if detail >= _FIRST_NUMBER:
        return f"{player} ask {target} {done} {detail - _FIRST_NUMBER}"
    return f"{player} ask {target} {done} {''.join(_TERMS[t] for t in _three(detail, len(_TERMS)))}"


def _three(number: int, base: int) -> tuple[int, int, int]:
    return number // base**2, number // base % base, number % base


MIGRATIONS: Migrations = {1: _store_the_mode, 2: _unpack_if_ended}
