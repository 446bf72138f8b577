"""Seeded phrasings with typing noise, none of which may be misread: `make reading`.

It shares no words or rules with the reader, apart from asking whether a slip made another word.
"""

import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.reading import Json, cases_in, score, setting_of, verdict
from tgbot.parser.candidates import ParseContext
from tgbot.parser.decision import Reading
from tgbot.parser.lexicon import LEXICON
from tgbot.parser.reader import read
from tgbot.parser.spelling import normalise

SENTENCES = 100_000
SLOWEST_MS = 5
SETTING = setting_of([1, 5, 6, 9, 11], [["Ali", "ali_r"]])
BATCHES = Path(__file__).parents[1] / "tests" / "data" / "typed-batches"

# Choices stand between bars. A question is a subject, then a comparison around a number, #.
SUBJECTS = {
    "fa": {
        "lowest": "کوچیک‌ترین کارتت|کوچک‌ترین عددت|کارت اولت|کمترین عددت|کوچیکه|خوردترین قطعه‌ات",
        "middle": "کارت وسطیت|وسطیت|عدد وسطت|کارت دومت|عدد میانی شما|دومیش|نمبر مابینی‌ات",
        "highest": "بزرگ‌ترین کارتت|بیشترین عددت|کارت آخرت|بزرگه|سومیش|کلان‌ترین نمبرت|ماکزیممت",
        "any": "یکی از کارتات|حداقل یکی از عددهات|یه دونه از کارت‌هات",
        "pair": "جمع دو تا از کارتات|مجموع دو کارتت|جمع دوتا از عددات",
        "total": "جمع کارتات|مجموع کارت‌هات|جمع هر سه تا کارتت|کارتات روی هم|مجموعه نمبرهایت",
        "spread": "اختلاف بزرگ‌ترین و کوچیک‌ترین کارتت|بزرگه منهای کوچیکه|فاصلهٔ اولی و آخریت",
    },
    "finglish": {
        "lowest": "koochiktarin kartet|kuchike|karte avalet",
        "middle": "vasatit|karte vasatet|adade vasati",
        "highest": "bozorgtarin adadet|karte akharet|bozorge",
        "any": "yeki az kartat",
        "pair": "jame do ta az kartat",
        "total": "jame kartat|majmooe adadat",
        "spread": "ekhtelafe bozorgtarin va koochiktarin kartet",
    },
    "en": {
        "lowest": "is your lowest card|is your smallest number",
        "middle": "is your middle card|is the second card",
        "highest": "is your highest card|is your last card",
        "any": "is any of your cards|is one of your cards",
        "pair": "is the sum of two of your cards",
        "total": "is the sum of your cards|is your total",
        "spread": "is your highest minus your lowest",
    },
}
COMPARISONS = {
    "fa": {
        ("greater", 0): "از # بزرگ‌تره|بیشتر از # هست|بالای # هست|از # بیشتر می‌شه|از # کلان‌تر است",
        ("less", 0): "از # کوچیک‌تره|کمتر از # هست|زیر # هست|از # پایین‌تره|از # خوردتر است",
        ("greater", -1): "حداقل # هست|# یا بیشتره|# به بالاست|بزرگ‌تر یا مساوی # هست|به # می‌رسه",
        ("less", 1): "حداکثر # هست|# یا کمتره|# به پایینه|کوچیک‌تر مساوی # هست",
        ("equal", 0): "# هست|# می‌شه|با # برابره|مساوی # هست|دقیقاً # است",
        ("even", 0): "زوجه|زوج است|زوج هست",
        ("odd", 0): "فرده|فرد است|طاق است",
        (None, 0): "از # بزرگ‌تر نیست|بین # و ۱۱ هست|مضرب # هست|چنده|از مال من بیشتره|# یا ۱۱ هست"
        "|زوجه و از # بیشتره|حدود # هست|از # بیشتر بود",
    },
    "finglish": {
        ("greater", 0): "az # bozorgtare|bishtar az # e|balaye # e",
        ("less", 0): "az # kamtare|koochiktar az # e|zire # e",
        ("greater", -1): "hadeaghal # e|# ya bishtare",
        ("equal", 0): "# mishe|# hast",
        ("even", 0): "zoje",
        ("odd", 0): "farde",
        (None, 0): "az # bishtar nist|beyne # o 11 e|chande",
    },
    "en": {
        ("greater", 0): "greater than #|above #|more than #",
        ("less", 0): "less than #|below #|smaller than #",
        ("greater", -1): "at least #|# or more",
        ("less", 1): "at most #|# or less",
        ("equal", 0): "equal to #|exactly #",
        ("even", 0): "even",
        ("odd", 0): "odd",
        (None, 0): "not above #|between # and 11|a multiple of #",
    },
}
OPENINGS = {
    "fa": "|||خب |آیا |علی |سلام، |علی جون |@ali_r |ببینم داداش ",
    "finglish": "||ali |khob ",
    "en": "||ok |Ali, ",
}
ENDINGS = "؟|؟|؟|?|| 🤔|؟؟ 😂"
GUESSES = "# # #|#، #، #|#-#-#|حدسم # و # و # هست|کدت # # # ئه|فکر کنم # # #|hadsam # # #"
NUMBERS = (
    "صفر|یک|دو|سه|چهار|پنج|شیش|هفت|هشت|نه|ده|یازده|دوازده|سیزده|چهارده|پونزده|شونزده|هفده|هجده"
    "|نوزده|بیست|بیست و یک"
)
KEYS = ["ضصثقفغعهخحجچ", "شسیبلاتنمکگ", "ظطزرذدپو", "qwertyuiop", "asdfghjkl", "zxcvbnm"]
SOUNDS = ["زذضظ", "سصث", "تط", "قغ", "هح", "یي", "کك"]


def phrasings(count: int, seed: int = 1) -> Iterator[tuple[str, Json | None]]:
    random = Random(seed)
    for _ in range(count):
        text, means = _guess(random) if random.random() < 0.1 else _question(random)
        for _ in range(random.choice((0, 1, 1, 1, 2))):
            text = _with_noise(text, random)
        yield text, means


def _question(random: Random) -> tuple[str, Json | None]:
    tongue = random.choices(list(SUBJECTS), (7, 2, 1))[0]
    subject, ways = random.choice(list(SUBJECTS[tongue].items()))
    (relation, shift), forms = random.choice(list(COMPARISONS[tongue].items()))
    value = random.randint(3, 21 if subject in ("pair", "total") else 9)
    comparison = _one_of(forms, random).replace("#", _written(value, tongue, random))
    text = f"{_one_of(OPENINGS[tongue], random)}{_one_of(ways, random)} {comparison}"
    means = {"kind": "ask", "subject": subject, "relation": relation, "value": value + shift}
    if relation in ("even", "odd"):
        means |= {"relation": "parity", "value": int(relation == "odd")}
    return text + _one_of(ENDINGS, random), means if relation else None


def _guess(random: Random) -> tuple[str, Json]:
    code, text = [random.randint(1, 11) for _ in range(3)], _one_of(GUESSES, random)
    for card in code:
        text = text.replace("#", _written(card, "fa", random), 1)
    return text, {"kind": "guess", "code": code}


def _one_of(choices: str, random: Random) -> str:
    return random.choice(choices.split("|"))


def _written(value: int, tongue: str, random: Random) -> str:
    persian = str(value).translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹"))
    return (
        random.choice([persian, str(value), NUMBERS.split("|")[value]])
        if tongue == "fa"
        else str(value)
    )


def _with_noise(text: str, random: Random) -> str:
    """One slip. No reader can notice one that makes another word, so such a slip is left out."""
    at = random.choice(
        [at for at, char in enumerate(text) if char.isalpha() or char in " \u200c"] or [0]
    )
    before, char, after = text[:at], text[at], text[at + 1 :]
    if not char.isalpha():
        is_between_letters = before[-1:].isalpha() or after[:1].isalpha()
        return (
            before + random.choice(["", " "]) + after
            if is_between_letters and char in " \u200c"
            else text
        )
    row, alike = (next((each for each in rows if char in each), char) for rows in (KEYS, SOUNDS))
    key = random.choice(row[max(row.index(char) - 1, 0) : row.index(char) + 2])
    slips = [key, char + key, "", char * 2, char * 4, char + "ـ", random.choice(alike)]
    noisy = before + random.choice(slips) + after
    if after[:1].isalpha() and random.random() < 1 / 8:
        noisy = before + after[0] + char + after[1:]
    before_it, after_it = (re.findall(r"[^\W\d]+", normalise(each)) for each in (text, noisy))
    makes_a_word = any(map(LEXICON.exactly, Counter(after_it) - Counter(before_it)))
    return text if makes_a_word or len(after_it) != len(before_it) else noisy


def main() -> int:
    counts, seconds = Counter[str](), []
    for text, means in phrasings(SENTENCES):
        reading = _timed(text, SETTING, seconds)
        counts[result := verdict(reading, means, SETTING)] += 1
        if result == "misread":
            print(f"misread: {text}")
    print(f"generated: {dict(counts)}")
    written: list[float] = []
    for batch in sorted(BATCHES.iterdir(), key=lambda path: int(path.stem)):
        setting, cases = cases_in(batch)
        for case in cases:
            _timed(case["text"], setting, written)
        print(batch.name, dict(score(batch)))
    slowest = max(_p99("generated", seconds), _p99("batches", written))
    for length in (30, 300, 3000):
        times: list[float] = []
        for seed in range(50):
            _timed(" ".join(text for text, _ in phrasings(300, seed))[:length], SETTING, times)
        print(f"{length} characters: median {1000 * statistics.median(times):.1f} ms")
    return int(bool(counts["misread"]) or slowest >= SLOWEST_MS)


def _timed(text: str, setting: ParseContext, seconds: list[float]) -> Reading:
    started = time.perf_counter()
    reading = read(text, setting)
    seconds.append(time.perf_counter() - started)
    return reading


def _p99(name: str, seconds: list[float]) -> float:
    p99 = 1000 * statistics.quantiles(seconds, n=100)[-1]
    print(f"{name}: median {1000 * statistics.median(seconds):.2f} ms, p99 {p99:.2f} ms")
    return p99


if __name__ == "__main__":
    sys.exit(main())
