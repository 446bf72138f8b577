"""An ended game in a fifth of the space. It stays JSON, with ids and names that can be searched.

Both directions work on plain JSON. The words below are part of the stored format: add at the end.
"""

import string
from functools import lru_cache
from typing import Any

import msgspec

Fields = dict[str, Any]

LEFT_OUT_IF_DEFAULT = (
    "cancelled", "lesson", "adrift", "cancel_votes", "rematch", "quiet", "reminder", "lost",
)  # fmt: skip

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
"""Below it, a reference is up to three terms; from it on, a plain number."""
_SEATS, _CARDS, _MOVE_LENGTH = 4, 12, 4


class _Envelope(msgspec.Struct):
    format: int
    ended: tuple[str, str, str, str, int, int, list[list[Any]], list[Any] | None] | None = None
    more: Fields = {}


_read_envelope = msgspec.json.Decoder(_Envelope).decode


def packed(game: Fields) -> Fields:
    more = {name: value for name, value in game.items() if name != "format"}
    options, deal, venue = (more.pop(name) for name in ("options", "deal", "venue"))
    choices = [
        _MODES.index(more.pop("mode")),
        *(
            words.index(each["rules"][name])
            for each in (options, deal)
            for name, words in _RULES.items()
        ),
        2 * options["notepad"] + options["answers_by_size"],
    ]
    cards = (*(card for code in deal["codes"] for card in code), *deal["table"])
    ended = [
        more.pop("id"),
        more.pop("mascot"),
        "".join(_DIGITS[number] for number in (*choices, *cards)),
        "".join(map(_packed_move, more.pop("moves"))),
        options["turn_seconds"],
        more.pop("deadline"),
        [[p["id"], p["name"], *filter(None, [p["level"]])] for p in more.pop("players")],
        venue and [venue["chat"], venue["thread"], venue["title"]],
    ]
    return {"format": game["format"], "ended": ended} | ({"more": more} if more else {})


def unpacked(text: bytes) -> Fields | None:
    """None if it is not packed. Damage raises `ValueError` or `LookupError`."""
    envelope = _read_envelope(text) if b'"ended"' in text else None
    if envelope is None or envelope.ended is None:
        return None
    game_id, mascot, digits, moves, turn_seconds, deadline, players, venue = envelope.ended
    mode, *numbers = map(_DIGITS.index, digits)
    option_rules, deal_rules = (
        {name: words[numbers.pop(0)] for name, words in _RULES.items()} for _ in range(2)
    )
    notepad, by_size = map(bool, divmod(numbers.pop(0), 2))
    codes = [[numbers.pop(0) for _ in range(3)] for _ in players]
    return envelope.more | {
        "format": envelope.format,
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


@lru_cache(maxsize=4096)
def _packed_move(line: str) -> str:
    """One digit for the two seats, one for what was done, and two for the reference or the code."""
    player, verb, *rest = line.split()
    target, detail = int(rest[0]) if rest else 0, 0
    if verb == "guess":
        detail = _number([int(card) for card in rest[1:]], _CARDS)
    elif verb == "ask":
        verb, cited = " ".join(rest[1:3]), rest[3]
        if cited.isdigit():
            detail = _FIRST_NUMBER + int(cited)
        else:
            detail = _number([_TERMS.index(cited[at : at + 2]) for at in (0, 2, 4)], len(_TERMS))
    digits = _SEATS * int(player) + target, _VERBS.index(verb), *divmod(detail, _BASE)
    return "".join(_DIGITS[digit] for digit in digits)


@lru_cache(maxsize=4096)
def _unpacked_move(digits: str) -> str:
    seats, verb, high, low = map(_DIGITS.index, digits)
    (player, target), done, detail = divmod(seats, _SEATS), _VERBS[verb], high * _BASE + low
    if done in ("miss", "resign"):
        return f"{player} {done}"
    if done == "guess":
        return f"{player} guess {target} {' '.join(map(str, _three(detail, _CARDS)))}"
    if detail >= _FIRST_NUMBER:
        return f"{player} ask {target} {done} {detail - _FIRST_NUMBER}"
    return f"{player} ask {target} {done} {''.join(_TERMS[t] for t in _three(detail, len(_TERMS)))}"


def _number(three: list[int], base: int) -> int:
    return (three[0] * base + three[1]) * base + three[2]


def _three(number: int, base: int) -> tuple[int, int, int]:
    return number // base**2, number // base % base, number % base
