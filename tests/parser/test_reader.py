"""What a sentence is taken to mean, without a bot."""

from dataclasses import replace
from itertools import combinations_with_replacement, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.phrasings import SETTING, phrasings
from benchmarks.reading import cases_in, setting_of, verdict
from tgbot.games.screens.sentences import question_sentence
from tgbot.games.screens.typed import why_not
from tgbot.parser.letters import as_heard, lines_of
from tgbot.parser.lexicon import Lexicon
from tgbot.parser.meanings import Trouble
from tgbot.parser.people import Person
from tgbot.parser.reader import read
from tgbot.parser.tags import Tag, Word
from tgbot.rules.code_set import CODES, EVERY_CODE, saying_yes
from tgbot.rules.drafts import GuessDraft, QuestionDraft, StandsFor
from tgbot.rules.question import Claim, Question, Relation, Subject, table_references
from tgbot.ui.language import language, plain
from tgbot.util.languages import LANGUAGES

DATA = Path(__file__).parents[1] / "data"
KNOWN_MISSES = (DATA / "typed-misses.txt").read_text().splitlines()
DUEL = setting_of([6, 8, 11, 11], [["Ali", "ali_r"]])
"""This table cannot make 4, 7 or 10."""
SPREAD_OUT = setting_of([3, 6, 8, 11], [["Ali", "ali_r"]])
FOUR = setting_of([1, 5, 6, 9, 11], [["Ali", "ali_r"], ["مریم", "maryam_h"], ["Reza Karimi", ""]])


def said(draft):
    if isinstance(draft, GuessDraft):
        return " ".join(map(str, draft.cards))
    parts = (draft.subject, draft.relation, draft.value)
    return " ".join("?" if part is None else str(part) for part in parts)


def sure(text, setting=DUEL):
    reading = read(text, setting)
    assert reading.is_sure, reading
    return said(reading.moves[0])


def test_every_spoken_case_is_read_as_labelled():
    setting, cases = cases_in(DATA / "spoken.jsonl")
    verdicts = {c["text"]: verdict(read(c["text"], setting), c["means"], setting) for c in cases}
    assert {text for text, found in verdicts.items() if found in ("missed", "misread")} == set()
    assert len(verdicts) == 107


@pytest.mark.parametrize("batch", sorted((DATA / "typed-batches").iterdir()), ids=lambda p: p.stem)
def test_the_labelled_batches_stay_understood(batch):
    setting, cases = cases_in(batch)
    verdicts = {c["text"]: verdict(read(c["text"], setting), c["means"], setting) for c in cases}
    faults = {text: found for text, found in verdicts.items() if found in ("missed", "misread")}
    assert faults == {text: "missed" for text in KNOWN_MISSES if text in verdicts}
    assert len(cases) == 120


def test_no_generated_phrasing_is_misread():
    verdicts = [(verdict(read(t, SETTING), m, SETTING), t) for t, m in phrasings(1500, seed=7)]
    assert [text for found, text in verdicts if found == "misread"] == []
    assert sum(found == "right" for found, _ in verdicts) > 1100


@pytest.mark.parametrize(
    ("text", "value", "expected"),
    [
        ("وسطیت از ۸ بیشتره؟", 8, "right"),
        ("وسطیت از ۸ بیشتره؟", 9, "misread"),
        ("وسطیت از ۸ بیشتره؟", None, "misread"),
        ("وسطیت بیشتره؟", 8, "missed"),
    ],
)
def test_the_scoring_tells_a_wrong_card_from_a_right_one(text, value, expected):
    means = value and {"kind": "ask", "subject": "middle", "relation": "greater", "value": value}
    assert verdict(read(text, DUEL), means, DUEL) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("وصطیت از ۸ بیشطره؟", "middle greater 8"),
        ("وسطیت از ۸ بیشتذه؟", "middle greater 8"),
        ("وسطیییییت زوووجه؟", "middle parity 0"),
        ("وسطیت از۸بیشتره", "middle greater 8"),
        ("جمعکارتات فرده؟", "total parity 1"),
        ("بذار عینکمو بزنم خب مجموع عددهات میشه نوزده", "total equal 19"),
        ("گیرت انداختم 😈 بالاترین کارتت هشته؟", "highest equal 8"),
        ("اولیت که فرد بود، حالا وسطیت زوجه؟", "middle parity 0"),
        ("mohandes vasatit zoje?", "middle parity 0"),
        ("وسطیت از ۱۱-۶ بیشتره؟", "middle greater 5"),
        ("وسطیت از کارت دوم میز بیشتره؟", "middle greater 8"),
        ("جمع کارتات از جمع دو تا کارت اول میز کمتره؟", "total less 14"),
        ("دو تا ۹ و یه ۱۱", "9 9 11"),
        ("کدت ۴ ۹ ۱۰ نیست؟", "4 9 10"),
        ("وسطیت ۱۱+۶-۸ هست؟", "middle equal 9"),
        ("حداقل بگو ۶ داری؟", "any equal 6"),
        ("حداقل وسطیت زوجه؟", "middle parity 0"),
        ("فقط میخوام بدونم ۶ داری؟", "any equal 6"),
        ("do you even have a 6?", "any equal 6"),
        ("کارت اولت از بزرگ به کوچیک زوجه؟", "highest parity 0"),
        ("از بزرگ به کوچیک، کارت آخرت زوجه؟", "lowest parity 0"),
        ("کارت سومت یعنی بزرگه زوجه؟", "highest parity 0"),
        ("وسطیت از کارت سوم میز از آخر کمتره؟", "middle less 8"),
        ("از بزرگ به کوچیک ۹ ۵ ۳", "3 5 9"),
        ("جمعه کارتات ۱۴ میشه؟", "total equal 14"),
        ("خفه شو، وسطیت زوجه؟", "middle parity 0"),
        ("is your sum twenty two?", "total equal 22"),
        ("حدسم نه نه نه", "9 9 9"),
        ("is your middle card even there?", "middle parity 0"),
    ],
)
def test_ways_of_speaking(text, expected):
    assert sure(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "وسطیت از ۸ بزرگ‌ترنیست؟",
        "وسطیت از ۸ بیشتر بوپد؟",
        "وسطیت حذود ۸ هست؟",
        "وسطیت باای ۸ هست؟",
        "وسطیت الای ۸ هست؟",
        "وسطیت بکمتره از ۸ و بیشتر؟",
        "نصغ جمع کارتات از ۱۱ بیشتره؟",
        "is your highest cardat most 8",
        "yeki az kartat chade?",
        "حدس میزنم دو پنح یازده",
        "یک دو سه امتحان میکنم صدامو مینویسه",
        "یک، دو، سه، امتحان می‌کنیم",
        "کدم چی بود؟ ۵ ۷ ۸؟",
        "man to metroam, 11 min dige miam",
        "فکر کنم وسطیت زوجه",
        "همه کارتات ۸ هستن؟",
        "شروین‌خان وسطیت زوجه؟",
        "وسطیت زوجه، امید جون؟",
        "آقا امید وسطیت زوجه؟",
        "John is your middle card even?",
        "وسطیت ۶ نه ۸ هست؟",
        "وسطیت ۴، ۵، ۶ هست؟",
        "وسطیت ۸۸۸ه؟",
        "لااقل ۶ رو داری؟",
        "حداقل وسطیت ۶ هست؟",
        "فقط کارت زوج داری؟",
        "do you have just odd cards?",
        "سومین کارت بزرگ‌ترت زوجه؟",
        "نه نه نه",
        "جمع دو تا از کارتات میشه شش ده",
        "وسطیت از ۶ بیشتره؟ خود ۶ هم حسابه",
        "is your smallest number mire than 6?",
        "بزرگه منهیکوچیکه فرد است؟",
        "اولین بارته ۳ میاری؟",
        "کارتات ووری هم زوج هست؟",
        "کارت دومت کوچیک‌ت مساوی ۸ هست؟",
        "علی یکیالز کارتات ۵ به پایینه؟",
        "ok is your ighestminus your lowest even?",
        "عدد وسطت حدثر ۸ هست؟",
        "سویطت از 9 بیشتر می‌شه؟؟ 😂",
        "خب بزرگهمهای کوچیکه زوج هست؟",
        "حداقل یی از عددهات دقیقاً 6 است",
        "Ali, is thesu of your cards even",
        "مجموع دکارتت زوج هست 🤔",
        "آیا کارتات روی هم بینن 10 و ۱۱ هست?",
        "علی کوچیکه الیا پنج هست؟",
        "خب عدد وسطت از 3 بززرگ‌ترنیست؟",
        "سلام، عدد وسطت کوچیک‌تر ساوب 7 هست؟",
        "کمترین عددت فرد تست؟",
        "جمعه ۸ هستی؟",
        "is your sum twenty one?",
    ],
)
def test_what_could_mean_something_else_reaches_no_confirm_card(text):
    assert not read(text, DUEL).is_sure


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("رمزت به یازده ختم میشه؟", "highest equal 11"),
        ("does your code end in 11?", "highest equal 11"),
        ("از بزرگ به کوچیک کدت با ۱۱ شروع میشه؟", "highest equal 11"),
        ("کدت با عددی کمتر از ۵ شروع میشه؟", "lowest less 5"),
        ("با سه شروع میشه کدت؟", "lowest equal 3"),
        ("جمع کارتات بالای بیسته نه؟", "total greater 20"),
        ("jame kartat balaye biste na?", "total greater 20"),
        ("وسطیت از ۹ یکی کمتره؟", "middle equal 8"),
        ("وسطیت دو تا بیشتر از ۶ه؟", "middle equal 8"),
        ("is your middle card 2 more than 6?", "middle equal 8"),
        ("جمعت دو تا بیشتر از ۱۲ه؟", "total equal 14"),
        ("کدت ۳ ۵ ۹ه، نه؟", "3 5 9"),
        ("خسته شدم، حدس میزنم ۳ ۵ ۹", "3 5 9"),
    ],
)
def test_words_that_carry_the_meaning_are_read(text, expected):
    assert sure(text, SPREAD_OUT) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("۸ و ۱۱ میشه ۱۹ جمعت از ۱۹ کمتره؟", "total less 19"),
        ("۸ و ۱۱ رو جمع کن، جمع کارتات از اون کمتره؟", "total less 19"),
        ("جمعت از ۱۹ کمتره؟ (۸+۱۱)", "total less 19"),
        ("8 plus 11 is 19, is your total under 19?", "total less 19"),
        ("با ۸ و ۳ میپرسم: کوچیکترینت از اختلافشون کمتره؟", "lowest less 5"),
        ("۱۱-۶=۵، کوچیکترینت زیر ۵ه؟", "lowest less 5"),
        ("کارت سوم میزو ببین، وسطیت از اون کوچیکتره؟", "middle less 8"),
        ("رو میز یه ۸ هست، وسطیت ازش کمتره؟", "middle less 8"),
        ("با کارت ۶ میپرسم، وسطیت زوجه؟", "middle parity 0"),
        ("۱۱ رو میزه، تو هم داریش؟", "any equal 11"),
    ],
)
def test_the_table_may_be_cited_apart_from_the_question(text, expected):
    assert sure(text, SPREAD_OUT) == expected


@pytest.mark.parametrize(
    ("text", "in_persian", "in_english"),
    [
        ("وسطیت از کارت سمت راست میز بزرگتره؟", 3, 11),
        ("وسطیت از چپ‌ترین کارت میز بزرگتره؟", 11, 3),
        ("وسطیت از دومین کارت میز از سمت چپ بزرگتره؟", 8, 6),
        ("وسطیت از دومین کارت از سمت راست بزرگتره؟", 6, 8),
        ("جمعت از جمع دو تا کارت سمت راست میز بزرگتره؟", 9, 19),
        ("is your middle above the leftmost table card?", 11, 3),
        ("is your middle above the second table card from the right?", 6, 8),
    ],
)
def test_left_and_right_are_those_of_the_screen(text, in_persian, in_english):
    values = {
        direction: sure(text, replace(SPREAD_OUT, right_to_left=direction)).split()[-1]
        for direction in (True, False, None)
    }
    assert (values[True], values[False]) == (str(in_persian), str(in_english))
    assert values[None] == values[not text.isascii()]


@pytest.mark.parametrize(
    "text",
    [
        "جمعت بین سه تا یازده هست؟",
        "وسطیت ۳ الی ۶ه؟",
        "جمع کارتات بالای بیست نه؟",
        "جمعت با ۵ تموم میشه؟",
        "کارتات با ۸ فرق داره؟",
        "یه ۸ دیگه داری؟",
        "do you have another 8?",
        "جمع من از ۲۰ بیشتره؟",
        "مجموعم بالای ۲۰ه؟",
        "همه کارتات از ۱۴ کمترن؟",
        "کوچیکه منهای بزرگه ۳ه؟",
        "وسطیت از ۸ بیشتره؟ مساوی هم قبوله",
        "۸ و ۱۱ میشه ۲۰، جمعت از ۲۰ کمتره؟",
        "با کارت ۸ میپرسم، وسطیت از ۶ کمتره؟",
        "۸ و ۱۱، جمعت ازش کمتره؟",
        "کارتاتروی هم بالای 5 هست؟",
    ],
)
def test_no_word_that_changes_a_question_is_dropped(text):
    assert not read(text, SPREAD_OUT).is_sure


@pytest.mark.parametrize(
    "text",
    [
        "۱۱ داری!",
        "تو هم ۱۱ داری",
        "پس وسطیت از ۸ بیشتره",
        "so your middle is even",
        "وسطیت زوجه؟ شوخی کردم",
        "وسطیت زوجه؟ نه ولش کن",
        "علی پرسید: وسطیت زوجه؟",
        "داداش بزرگت بالای ۲۰ه؟",
        "بچه وسطیت از ۸ بزرگتره؟",
        "قبض اومد، جمعش بالای ۲۰ه؟",
        "پول خورد میخوام، ۵ داری؟",
        "آیفون ۱۱ داری؟",
        "۸ گرفتی؟",
        "۵ تا داری؟",
        "یه هفته داری؟",
        "is there an 8 on the table?",
        "۶ و ۸ رو میزه، جمعشون زوجه؟",
    ],
)
def test_talk_reaches_no_confirm_card(text):
    assert not read(text, SPREAD_OUT).is_sure


@pytest.mark.parametrize(
    "text",
    [
        "دو تا ۷ داری نه",
        "سه و پنج نه؟",
        "نه ۵ ۸",
        "۳ ۵ ۹ ۶",
        "۳ ۵ نه ببخشید ۶",
        "۳ و ۵ میشه ۸",
        "۳، ۵، ۹ داری؟",
        "کدت ۳ ۵ ۹ نیست، نه؟",
        "شاید ۳ ۵ ۹ باشه",
        "۳ ۵ ۹ هم میشه",
        "نمره\u200cهام اومد، ۸ ۹ ۱۰",
        "حدس میزنم ۳ ۵ ۹... نه صبر کن",
        "کوچیکه ۳ه؟ وسطی ۵ه؟ بزرگه ۹ه؟",
        "کوچیکه ۹ وسطی ۳ بزرگه ۵",
        "۱۰:۱۱:۰۵",
        "۲ به ۱ به ۱",
    ],
)
def test_a_guess_needs_more_than_three_numbers(text):
    assert not read(text, SPREAD_OUT).is_sure


@pytest.mark.parametrize(
    ("frame", "one", "other"),
    [
        ("وسطیت از ۸ {}؟", "بیشتره", "کمتره"),
        ("وسطیت از ۸ {}؟", "بالاتره", "پایین‌تره"),
        ("وسطیت {}؟", "زوجه", "فرده"),
        ("وسطیت {} ۸ هست؟", "حداقل", "حداکثر"),
        ("{} کارتت زوجه؟", "بیشترین", "کمترین"),
        ("جمعشون از {} بیشتره؟", "یازده", "دوازده"),
        ("جمعشون از {} بیشتره؟", "هفده", "هجده"),
        ("وسطیت از {} بیشتره؟", "هفت", "هشت"),
        ("وسطیت از {} بیشتره؟", "سه", "ده"),
    ],
)
def test_no_slip_of_one_letter_crosses_to_the_other_meaning(frame, one, other):
    for word, rival in ((one, other), (other, one)):
        wrong = read(frame.format(rival), FOUR).moves
        for at, letter in product(range(len(word)), ["", *"ابپتجچحخدرزسشصعفقکگلمنوهی"]):
            slip = word[:at] + letter + word[at + 1 :]
            reading = read(frame.format(slip), FOUR)
            is_crossed = reading.is_sure and reading.moves == wrong
            assert not is_crossed or as_heard(slip) == as_heard(rival), slip


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("۶", "middle greater 6"),
        ("نه، کمتر", "middle less 8"),
        ("نه بزرگترینت", "highest greater 8"),
        ("زوجه", "middle parity 0"),
        ("نه نه ۶", "middle greater 6"),
        ("۸ نه ۶", "middle greater 6"),
        ("نه داری؟", "any equal 9"),
        ("وسطیت از نه کمتره؟", "middle less 9"),
        ("نه پنج یازده", "5 9 11"),
    ],
)
def test_a_few_words_change_only_their_part_of_an_open_question(text, expected):
    begun = QuestionDraft(1, Subject.MIDDLE, Relation.GREATER, 8)
    assert sure(text, replace(DUEL, begun=begun)) == expected


@pytest.mark.parametrize("text", ["آره نه", "اوه نه", "Ali نه", "نه نه نه", "علی کجایی؟", "وسطب"])
@pytest.mark.parametrize(
    "draft", [QuestionDraft(1, Subject.ANY, Relation.LESS, 8), GuessDraft(1, (3, 5, 9))]
)
def test_talk_at_a_confirm_card_makes_no_other_card(text, draft):
    assert not read(text, replace(DUEL, begun=draft)).is_sure


def test_the_name_after_a_no_is_the_one_meant():
    setting = replace(FOUR, begun=QuestionDraft(1, Subject.MIDDLE, Relation.GREATER, 8))
    assert {read(text, setting).target for text in ("Ali نه مریم", "علی نه مریم ۶ داری؟")} == {2}


def test_a_new_number_takes_no_comparison_from_a_reworded_question():
    (opposite,) = read("وسطیت از ۷ بیشتره؟", DUEL).moves
    assert said(read("۶", replace(DUEL, begun=opposite)).part) == "middle ? 6"


def test_a_word_between_two_meanings_offers_both():
    reading = read("جمعشون از هدده بیشتره؟", FOUR)
    assert {move.value for move in reading.moves} >= {17, 18}


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("داداش از ۸ بیشتره؟", "? greater 8"),
        ("وسطیت فلان‌جور از ۸", "middle ? 8"),
        ("حداقل ۶ هست؟", "? greater 5"),
        ("۳ ۵", "3 5"),
        ("۷ نداری؟", "any equal 7"),
        ("جمعت صد هست؟", "total equal 100"),
        ("جمعت بیست یک هست؟", "total equal 21"),
    ],
)
def test_part_of_a_move_keeps_what_was_understood(text, part):
    assert said(read(text, DUEL).part) == part


@pytest.mark.parametrize(
    ("trouble", "text"),
    [
        (Trouble.UNKNOWN, "۲ دقیقه وقت داری؟"),
        (Trouble.UNKNOWN, "مرسی، فردا بازی می‌کنیم"),
        (Trouble.UNKNOWN, "چرا نوبت من نمیشه"),
        (Trouble.UNKNOWN, "حسین کجایی؟"),
        (Trouble.UNKNOWN, "سلام علی"),
        (Trouble.UNKNOWN, "۵ تومن داری؟"),
        (Trouble.NEGATION, "از ۸ کمتر نیست؟"),
        (Trouble.RANGE, "وسطیت ۳ تا ۵ هست؟"),
        (Trouble.NEGATION, "یکی از کارتات زوج نیست؟"),
        (Trouble.RANGE, "وسطیت ۹-۶ هست؟"),
        (Trouble.RANGE, "وسطیت بین ۶ و ۸ه؟"),
        (Trouble.TWO_CONDITIONS, "وسطیت زوجه و از ۵ بیشتره؟"),
        (Trouble.NOT_YES_OR_NO, "وسطیت چنده؟"),
        (Trouble.ARITHMETIC, "میانگین کارتات از ۶ بیشتره؟"),
        (Trouble.REPEATS, "کارت تکراری داری؟"),
        (Trouble.COUNTING, "دقیقا یکی از کارتات زوجه؟"),
        (Trouble.COUNTING, "دو تا ۸ داری؟"),
        (Trouble.PICKING, "بزرگترین کارت زوجت ۸ه؟"),
        (Trouble.OWN_CARDS, "وسطیت از وسطی من بزرگتره؟"),
        (Trouble.TWO_CARDS, "فاصله وسطی و کوچیکه ۲ه؟"),
        (Trouble.EVERY_CARD, "همه کارتات مساوی ۸ هستن؟"),
        (Trouble.WHICH_TABLE_CARD, "وسطیت از کارت پنجم میز بیشتره؟"),
        (Trouble.BAD_GUESS, "۳ ۵ ۱۲"),
        (Trouble.NOT_AN_OPPONENT, "مریم وسطیت زوجه؟"),
    ],
)
def test_the_reason_is_true_of_the_sentence(trouble, text):
    assert read(text, DUEL).trouble is trouble


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_example_is_legal_on_any_table(code):
    for table in combinations_with_replacement((1, 2, 7, 11), 4):
        example = plain(why_not(language(code), Trouble.RANGE, table)).splitlines()[-1]
        question = example[example.index("«" if code == "fa" else "“") + 1 :]
        question = question[: question.index("»" if code == "fa" else "”")]
        (move,) = read(question, setting_of(table, [])).moves
        assert (move.stands_for, move.value in table) == (None, True)


@pytest.mark.parametrize(
    ("form", "holds"),
    [
        ("همه کارتات از {} بیشتره؟", lambda code, n: code[0] > n),
        ("همه کارتات زیر {} هستن؟", lambda code, n: code[2] < n),
        ("وسطیت از {} بیشتره؟", lambda code, n: code[1] > n),
        ("وسطیت حداقل {} هست؟", lambda code, n: code[1] >= n),
        ("وسطیت از {} کمتر نیست؟", lambda code, n: code[1] >= n),
        ("حداقل یه {} داری؟", lambda code, n: n in code),
        ("فقط کارتای بالای {} داری؟", lambda code, n: code[0] > n),
        ("کارتی داری که به {} نرسه؟", lambda code, n: code[0] < n),
        ("کارتی داری که از {} کمتر نباشه؟", lambda code, n: code[2] >= n),
        ("کارت بالای {} نداری؟", lambda code, n: code[2] <= n),
        ("جمع دو تا بزرگا از {} بیشتره؟", lambda code, n: code[1] + code[2] > n),
    ],
)
def test_what_is_offered_is_legal_and_means_the_same_or_says_that_it_is_the_opposite(form, holds):
    offered = 0
    for value in range(1, 12):
        meant = [holds(code, value) for code in CODES]
        for move in read(form.format(value), DUEL).moves:
            yes = saying_yes(Claim(move.subject, move.relation, move.value))
            yes ^= EVERY_CODE * (move.stands_for is StandsFor.OPPOSITE)
            assert [bool(yes >> at & 1) for at in range(len(CODES))] == meant, (value, move)
            assert move.value in DUEL.values
            assert move.value == value or move.stands_for
            offered += 1
    assert offered >= 5


@pytest.mark.parametrize(
    ("text", "seat"),
    [
        ("علی جون وسطیت زوجه؟", 1),
        ("وسطیت زوجه @Ali_R؟", 1),
        ("وسطیت، ali_r، زوجه؟", 1),
        ("maryam vasatit zoje?", 2),
        ("مریییم وسطیت زوجه؟", 2),
        ("از آقا رضا می‌پرسم وسطیت زوجه", 3),
        ("کریمی وسطیت زوجه؟", 3),
        ("وسطیت زوجه؟", None),
        ("عالی! وسطیت زوجه؟", None),
    ],
)
def test_names(text, seat):
    assert (sure(text, FOUR), read(text, FOUR).target) == ("middle parity 0", seat)


@pytest.mark.parametrize("move", ["وسطیت زوجه؟", "۳ ۵ ۹", "وسطیت"])
@pytest.mark.parametrize(
    ("name", "trouble"),
    [
        ("مریم", Trouble.IS_OUT),
        ("@maryam_h", Trouble.IS_OUT),
        ("سارا", Trouble.NOT_AN_OPPONENT),
        ("@someone", Trouble.NOT_AN_OPPONENT),
        ("hossein", Trouble.NOT_AN_OPPONENT),
    ],
)
def test_a_move_is_never_turned_on_another_opponent(name, trouble, move):
    assert read(f"{name} {move}", replace(FOUR, opponents=[1], out=[2, 3])).trouble is trouble


def test_a_name_that_is_a_word_of_the_game_hides_neither():
    setting = replace(FOUR, people=[Person(0, "Sara"), Person(1, "Max"), Person(2, "Ali")])
    assert sure("is your max even?", setting) == "highest parity 0"
    assert read("Max, is your middle card even?", setting).target == 1


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_bots_questions_read_back_as_themselves(code):
    table = FOUR.table
    for parts in product(Subject, Relation, table_references(table).values()):
        question = Question(*parts)
        (move,) = (reading := read(question_sentence(language(code), question, table), FOUR)).moves
        assert (reading.is_sure, move.stands_for) == (True, None)
        assert (move.subject, move.relation, move.value) == question.claim(table)


def test_a_translator_adds_words_and_endings_by_a_line():
    lexicon = Lexicon(["+yours = it, -an", "HIGH : gawra tirin+yours"])
    assert (
        lexicon.exactly("gawratirinit") == lexicon.with_a_typo("gawratirn") == [(Word(Tag.HIGH),)]
    )
    with pytest.raises(ValueError, match="HIHG : x"):
        Lexicon(["HIHG : x"])


WORDS = [
    word.strip().partition("+")[0]
    for file in ("fa.txt", "en.txt")
    for line in lines_of(file)
    for word in line.partition(":")[2].split(",")[:2]
]
sentences = st.lists(st.sampled_from([*WORDS, *"0123456789؟،", "999999999", "Ali"]), max_size=9)
begun = st.sampled_from([None, GuessDraft(1, (3,)), QuestionDraft(1, Subject.ANY, Relation.LESS)])


@settings(max_examples=1500)
@given(sentences.map(" ".join) | st.text(max_size=300), begun)
def test_any_text_gives_one_outcome_that_fits_a_button(text, begun):
    reading = read(text, replace(DUEL, begun=begun))
    assert sum(map(bool, (reading.moves, reading.part, reading.trouble))) == 1
    for draft in filter(None, (*reading.moves, reading.part)):
        assert type(draft).decode(draft.encode()) == draft
