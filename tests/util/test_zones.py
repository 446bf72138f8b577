from datetime import timedelta
from zoneinfo import available_timezones

import pytest

from tgbot.rules.clock import QuietHours
from tgbot.ui.language import language
from tgbot.ui.times import COMMON_ZONES, zone_name
from tgbot.util.languages import LANGUAGES
from tgbot.util.zones import find_zone

SPELLINGS = {
    "Asia/Tehran": ["تهران", "Tehran", " asia/TEHRAN ", "ایران", "Iran", "مشهد", "\u200fتهـران"],
    "America/Los_Angeles": ["لس آنجلس", "لس‌آنجلس", "لوس انجلس", "los angeles", "Los-Angeles"],
    "America/New_York": ["نيويورك", "New York", "America/New_York"],
    "Europe/Berlin": ["برلین", "آلمان", "Munich"],
    "Europe/Istanbul": ["ترکیه", "İstanbul"],
    "America/Sao_Paulo": ["São Paulo"],
    "Etc/GMT+3": ["Etc/GMT+3"],
}
OFFSETS = {
    3: ["GMT+3", "utc +3", "+03:00", "+۳", "UTC 3"],
    3.5: ["UTC+3:30", "+0330", "GMT+330", "+۳:۳۰", "3:30+", "+3.5", "+۳٫۵", "+3.30", "3:30"],
    -5: ["GMT-5", "UTC−5", "-05:00", "۵-"],
    -3.5: ["UTC-3:30"],
    5.75: ["UTC+5:45", "+5.75"],
    0: ["UTC", "gmt", "GMT+0"],
    14: ["UTC+14"],
    -12: ["-12"],
}


@pytest.mark.parametrize("zone", SPELLINGS)
def test_places(zone):
    assert {typed: find_zone(typed) for typed in SPELLINGS[zone]} == dict.fromkeys(
        SPELLINGS[zone], zone
    )


@pytest.mark.parametrize("hours", OFFSETS)
def test_offsets(hours):
    for typed in OFFSETS[hours]:
        assert QuietHours(zone=find_zone(typed)).local(0).utcoffset() == timedelta(hours=hours)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "3",
        "UTC+15",
        "-13",
        "+3:60",
        "+3:75",
        "+3-",
        "آمریکا",
        "../etc",
        "Factory",
        "تهران" * 900,
    ],
)
def test_what_names_no_one_zone_is_refused(typed):
    assert find_zone(typed) is None


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_zone_that_could_be_stored_has_a_name_and_the_offered_can_be_typed(code):
    t = language(code)
    assert all(zone_name(t, zone).strip("\u2068\u2069…") for zone in available_timezones())
    assert [find_zone(zone_name(t, zone)) for zone in COMMON_ZONES] == list(COMMON_ZONES)
