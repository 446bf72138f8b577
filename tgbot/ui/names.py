"""Showing people's names so that none is invisible and no two look alike."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tgbot.rules.player import CODE_HOLDER, Player
from tgbot.ui.language import Language, plain, quoted, tidy_name
from tgbot.util.text import bare

PLAYER_NAME_LENGTH = 20
"""In UTF-16 units. A card can name a dozen players, and must fit in a panel."""

_BLANK = re.compile(
    "[\u0640\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\U0001d159\U000e0000-\U000e0fff]"
)
"""The Persian tatweel, and characters that look blank but are neither spaces nor controls."""

_ALIKE = (
    "aаα bвβ cсϲ eеε hнη iіιl1|ӏ jј kкκ mмμ nν oоο0 pрρ sѕ tтτ xхχ yуυ zζ "
    "یيىے کكڪ هہةەھۀ"
)  # fmt: skip
"""Each word is a set of letters that look alike, in lower case or as capitals."""

_AS_SEEN = str.maketrans({letter: word[0] for word in _ALIKE.split() for letter in word})


def shown_name(t: Language, name: str) -> str:
    return quoted(name) if _look_of(name) else t("player.nameless")


def told_apart(t: Language, names: Sequence[str]) -> list[str]:
    """The names, with a number after each one that looks like another."""
    looks = [_look_of(plain(name)) for name in names]
    sharing, seen = Counter(looks), Counter[str]()
    numbered = []
    for name, look in zip(names, looks, strict=True):
        seen[look] += 1
        numbered.append(f"{name} {t.digits(seen[look])}" if sharing[look] > 1 else name)
    if len({_look_of(plain(name)) for name in numbered}) == len(names):
        return numbered
    # A numbered name collides with a real one, such as "Ali 2", so number them all.
    return [f"{name} {t.digits(place)}" for place, name in enumerate(names, 1)]


def player_name(t: Language, player: Player, company: tuple[Player, ...] = ()) -> str:
    """A player's name, numbered if another player in `company` has one that looks the same."""
    if not player.id:
        return t("player.forgotten")
    return _names_of(t, company).get(player.id) or _own_name(t, player)


def mention(t: Language, player: Player, company: tuple[Player, ...] = ()) -> str:
    name = player_name(t, player, company)
    return f'<a href="tg://user?id={player.id}">{name}</a>' if player.is_user else name


@lru_cache(maxsize=2048)
def _look_of(name: str) -> str:
    return _BLANK.sub("", bare(name)).translate(_AS_SEEN)


@lru_cache(maxsize=1024)
def _names_of(t: Language, company: tuple[Player, ...]) -> dict[int, str]:
    # Sorted by id, so that each player keeps their number after the deal and in a rematch.
    known = sorted((player for player in company if player.id), key=lambda player: abs(player.id))
    names = told_apart(t, [_own_name(t, player) for player in known])
    return {player.id: name for player, name in zip(known, names, strict=True)}


def _own_name(t: Language, player: Player) -> str:
    if player.level:
        return t("player.computer", level=t(f"level.{player.level}"))
    return t("player.safe") if player == CODE_HOLDER else shown_name(t, _shortened(player.name))


def _shortened(name: str) -> str:
    units = tidy_name(name).encode("utf-16-le")
    if len(units) <= 2 * PLAYER_NAME_LENGTH:
        return name
    return units[: 2 * (PLAYER_NAME_LENGTH - 1)].decode("utf-16-le", "ignore") + "…"
