"""Showing people's names so that they can be seen, and told apart."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tgbot.letters import bare
from tgbot.screens.language import Language, plain, quoted

_BLANK = re.compile(
    "[\u0640\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\U0001d159\U000e0000-\U000e0fff]"
)
"""The Persian stretch mark, and what shows as nothing though it is no space or control."""
_ALIKE = (
    "aаα bвβ cсϲ eеε hнη iіιl1|ӏ jј kкκ mмμ nν oоο0 pрρ sѕ tтτ xхχ yуυ zζ "
    "یيىے کكڪ هہةەھۀ"
)  # fmt: skip
"""In each word, letters that pass for one another, or whose capitals do."""
_AS_SEEN = str.maketrans({letter: word[0] for word in _ALIKE.split() for letter in word})


def shown_name(t: Language, name: str) -> str:
    return quoted(name) if _look_of(name) else t("player.nameless")


def told_apart(t: Language, names: Sequence[str]) -> list[str]:
    """Names ready to be shown, with a number after each that looks like another."""
    looks = [_look_of(plain(name)) for name in names]
    sharing, seen = Counter(looks), Counter[str]()
    numbered = []
    for name, look in zip(names, looks, strict=True):
        seen[look] += 1
        numbered.append(f"{name} {t.digits(seen[look])}" if sharing[look] > 1 else name)
    if len({_look_of(plain(name)) for name in numbered}) == len(names):
        return numbered
    # Someone is really called "Ali 2".
    return [f"{name} {t.digits(place)}" for place, name in enumerate(names, 1)]


@lru_cache(maxsize=2048)
def _look_of(name: str) -> str:
    return _BLANK.sub("", bare(name)).translate(_AS_SEEN)
