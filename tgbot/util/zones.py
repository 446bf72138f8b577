"""Time zones as people name them: by city or country, in any of our languages, or by offset."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from tgbot.rules.clock import offset_zone
from tgbot.util.languages import LANGUAGES
from tgbot.util.text import bare

EARLIEST, LATEST = -12 * 60, 14 * 60
"""The range of real UTC offsets, in minutes."""

REGIONS = {
    "europe": "Europe/Lisbon Europe/Paris Europe/Amsterdam Europe/Stockholm Europe/Rome "
    "Europe/Athens Europe/Moscow Africa/Casablanca Africa/Accra Africa/Lagos Africa/Cairo "
    "Africa/Johannesburg",
    "america": "America/St_Johns America/Halifax America/New_York America/Chicago America/Edmonton "
    "America/Phoenix America/Vancouver America/Anchorage Pacific/Honolulu America/Mexico_City "
    "America/Bogota America/Caracas America/Santiago America/Sao_Paulo",
    "asia": "Asia/Beirut Asia/Baghdad Asia/Yerevan Asia/Dushanbe Asia/Karachi Asia/Kolkata "
    "Asia/Dhaka Asia/Bangkok Asia/Kuala_Lumpur Asia/Shanghai Asia/Tokyo Australia/Perth "
    "Australia/Adelaide Australia/Brisbane Pacific/Auckland",
}
"""Zones to choose by button: at least one for each common offset and rule of summer time."""

_ALSO_KNOWN_AS = {
    "Asia/Tehran": "مشهد mashhad اصفهان isfahan esfahan شیراز shiraz تبریز tabriz کرج karaj اهواز "
    "ahvaz قم qom رشت rasht یزد yazd کرمان kerman کرمانشاه kermanshah ارومیه urmia teheran",
    "Asia/Kabul": "هرات herat مزارشریف mazarisharif قندهار kandahar",
    "Asia/Dubai": "دوبی ابوظبی abudhabi امارات uae",
    "Asia/Kolkata": "دهلی delhi newdelhi بمبئی mumbai",
    "Asia/Shanghai": "پکن beijing",
    "Europe/Istanbul": "آنکارا ankara ازمیر izmir turkey",
    "Europe/Berlin": "آلمان germany هامبورگ hamburg مونیخ munich فرانکفورت frankfurt کلن cologne",
    "Europe/London": "انگلیس انگلستان england uk منچستر manchester",
    "Europe/Rome": "میلان milan",
    "Europe/Stockholm": "گوتنبرگ gothenburg",
    "Europe/Madrid": "اسپانیا spain بارسلونا barcelona",
    "America/Toronto": "مونترال montreal اتاوا ottawa",
    "America/Edmonton": "کلگری calgary",
    "America/New_York": "واشنگتن washington بوستون boston",
    "America/Chicago": "هیوستون houston دالاس dallas",
    "America/Los_Angeles": "لسآنجلس سانفرانسیسکو sanfrancisco سندیگو sandiego سیاتل seattle",
}
"""More names for zones: places with many Persian speakers that the Unicode data does not give."""
_SAME_LETTER = str.maketrans("يىك−–٫/：", "ییک--..:", "ـ")
_OFFSET = re.compile(r"(utc|gmt|گرینویچ)?([-+]?)(\d{1,2}?)(?:([:.]?)(\d\d)|\.(5))?([-+]?)")
_MINUTES = {"00": 0, "15": 15, "30": 30, "45": 45}
_FRACTIONS = {"25": 15, "5": 30, "50": 30, "75": 45}


def find_zone(typed: str) -> str | None:
    """The stored name of the zone that a user typed. East of UTC is plus, unlike in POSIX."""
    text = _plain(typed)
    return _from_offset(text) or _by_name().get(_key(text))


@lru_cache(maxsize=256)
def city_of(zone: str, language: str) -> str:
    return get_timezone_location(zone, language, return_city=True)


def _plain(text: str) -> str:
    return bare(text).translate(_SAME_LETTER)


def _key(text: str) -> str:
    # A hyphen before a number is a sign, as in Etc/GMT-3.
    return re.sub(r"[_'’.]|-(?!\d)", "", text)


def _from_offset(text: str) -> str | None:
    if text in ("utc", "gmt", "گرینویچ"):
        return offset_zone(0)
    if not (found := _OFFSET.fullmatch(text)):
        return None
    # Typed from right to left, the sign comes last.
    base, sign, hours, mark, rest, half, late_sign = (part or "" for part in found.groups())
    parts = _MINUTES | _FRACTIONS if mark == "." or half else _MINUTES
    minutes = parts.get(rest or half or "00")
    if minutes is None or (sign and late_sign) or not (base or sign or late_sign or mark == ":"):
        return None
    offset = (int(hours) * 60 + minutes) * (-1 if "-" in (sign, late_sign) else 1)
    return offset_zone(offset) if EARLIEST <= offset <= LATEST else None


@cache
def _by_name() -> dict[str, str]:
    return {_key(_plain(name)): zone for name, zone in _names()}


def _names() -> Iterator[tuple[str, str]]:
    """Every known place name with its zone. Where two places share a name, the later one wins."""
    zones = sorted(available_timezones() - {"Factory", "localtime"})
    yield from ((zone, zone) for zone in zones)
    yield from ((zone.rpartition("/")[2], zone) for zone in zones if not zone.startswith("Etc/"))
    for country, own in get_global("territory_zones").items():
        for language in LANGUAGES:
            known = [zone for zone in own if zone in zones]
            yield from ((city_of.__wrapped__(zone, language), zone) for zone in known)
            if len(own) == len(known) == 1 and country in Locale(language).territories:
                yield Locale(language).territories[country], known[0]
    for zone, names in _ALSO_KNOWN_AS.items():
        yield from ((name, zone) for name in names.split())
