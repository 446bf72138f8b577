import json
from contextlib import suppress
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kit.reading import fa
from tgbot.games.screens.sentences import question_sentence
from tgbot.parser.candidates import ParseContext
from tgbot.parser.meanings import Trouble
from tgbot.parser.reader import read
from tgbot.rules.code_set import CODES
from tgbot.rules.drafts import MAX_VALUE, GuessDraft, QuestionDraft
from tgbot.rules.question import Question, Reference, Relation, Subject, table_references
from tgbot.rules.refusal import Refusal
from tgbot.ui.language import language
from tgbot.ui.taps import Action, read_link, read_tap
from tgbot.util.languages import LANGUAGES

DATA = Path(__file__).parents[1] / "data"
CASES = [json.loads(line) for line in (DATA / "typed.jsonl").read_text().splitlines()]
PHRASINGS = [
    tuple(part.strip() for part in line.split("|", 1))
    for line in (DATA / "phrasings.txt").read_text().splitlines()
    if line and not line.startswith("#")
]


ANY_NUMBER = ParseContext(values=frozenset(range(MAX_VALUE)))


def meaning(text):
    """What is understood for certain, in the notation of phrasings.txt."""
    reading = read(text, ANY_NUMBER)
    draft = reading.moves[0] if reading.moves else reading.part
    if reading.trouble not in (None, Trouble.UNKNOWN, Trouble.BAD_GUESS):
        return "never"
    if not isinstance(draft, QuestionDraft):
        return "? ? ?"
    if reading.moves and not reading.is_sure:
        return "never" if draft.stands_for else f"{draft.subject} ? ?"
    parts = draft.subject, draft.relation, draft.value if draft.relation else None
    return " ".join("?" if part is None else str(part) for part in parts)


async def test_the_typed_cases_reach_the_right_confirm_card_or_none(stage):
    first, _ = await stage.game(2, "هر عددی")
    for case in CASES:
        await first.says(case["text"])
        confirm = [
            b
            for row in first.latest["reply_markup"]["inline_keyboard"]
            for b in row
            if "✅" in b["text"]
        ]
        understood = None
        if (
            confirm
            and (tap := read_tap(confirm[0]["callback_data"])).action is Action.GUESS_CONFIRMED
        ):
            understood = {"kind": "guess", "code": sorted(GuessDraft.decode(tap.detail).cards)}
        elif confirm:
            draft = QuestionDraft.decode(tap.detail)
            understood = {
                "kind": "ask",
                "subject": draft.subject,
                "relation": draft.relation,
                "value": draft.value,
            }
        assert understood == case["means"], case["text"]


@pytest.mark.parametrize(("expected", "text"), PHRASINGS)
def test_other_ways_of_saying_it(expected, text):
    assert meaning(text) == expected


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_bot_understands_its_own_questions(code):
    table = (3, 4, 9, 11)
    cited = [Reference(number=0), Reference(number=1), *table_references(table).values()]
    for parts in product(Subject, Relation, cited):
        question = Question(*parts)
        sentence = question_sentence(language(code), question, table)
        assert meaning(sentence) == " ".join(map(str, question.claim(table))), sentence


@pytest.mark.parametrize("half_space", ["\u200c", " ", ""])
def test_spelling_does_not_matter(half_space):
    text = "\u200fكوچـــك~ترين کارت~هات از ٧ بزرگ~تره؟ 🙂".replace("~", half_space)
    assert meaning(text) == "lowest greater 7"


def test_every_code_run_together_in_any_order_has_one_reading():
    for low, middle, high in CODES:
        for order in ((low, middle, high), (high, low, middle), (middle, high, low)):
            reading = read("".join(map(str, order)), ParseContext())
            assert reading.moves == (GuessDraft(cards=(low, middle, high)),)


async def test_a_typed_value_is_made_from_the_fewest_table_cards(stage):
    first, _ = await stage.game(2)
    makeable = table_references(tuple(stage.table))
    value = next(value for value, cited in makeable.items() if len(cited.cited) == 2)
    await first.says(f"جمع کارتات از {value} بیشتره")
    await first.taps("✅")
    (move,) = (await stage.record())["moves"]
    assert len(move["plus"] + move["minus"]) == 2
    assert (
        sum(stage.table[i] for i in move["plus"]) - sum(stage.table[i] for i in move["minus"])
        == value
    )


async def test_a_value_the_table_cannot_make_gets_the_nearest(stage):
    first, _ = await stage.game(2)
    assert "نمی‌شه ۴۰ ساخت" in await first.says("جمع کارتات از ۴۰ کمتره؟")
    assert first.numbers == list(table_references(tuple(stage.table)))[-4:]


async def test_what_is_partly_understood_opens_the_missing_step(stage):
    first, second, third = await stage.game(3)
    assert "از کی می‌پرسی" in await first.says("کارت وسطت بزرگتره؟")
    await first.taps(third.person.name)
    assert "کارت وسطیش بزرگ‌تر از چند؟" in first.sees
    await first.taps("✖️")
    await first.says(f"{second.person.name}، از {stage.table[0]} کمتره؟")
    await first.taps("وسطی")
    assert (
        f"از {second.person.name} می‌پرسی:\n«کارت وسطیت از {fa(stage.table[0])} کوچیک‌تره؟»"
        in first.sees
    )


async def test_what_cannot_be_asked_is_explained(stage):
    first, second = await stage.game(2)
    assert "بازه رو نمی‌شه" in await first.says("وسطی بین ۴ و ۸ه؟")
    assert "حداکثر ۳۰۰" in await first.says("وسطی " * 61)
    assert "نوبت تو نیست" in await second.says("وسطی زوجه؟")
    assert "سه تا عدد از ۱ تا ۱۱" in await first.says("/guess 3 5 12")
    assert "۳، ۵، ۹" in await first.says("\u200f/guess۳۵۹")


vocabulary = sorted({word for _, text in PHRASINGS for word in text.split()})
any_text = st.text(max_size=300) | st.lists(st.sampled_from(vocabulary), max_size=9).map(" ".join)


@settings(max_examples=600)
@given(any_text)
def test_any_text_is_read_or_refused_and_fits_a_button(text):
    reading = read(text, ANY_NUMBER)
    for draft in filter(None, (*reading.moves, reading.part)):
        assert type(draft).decode(draft.encode()) == draft


@settings(max_examples=300)
@given(any_text, st.sampled_from(["نیست", "نداری", "not", "isn't", "هیچ‌کدوم"]))
def test_a_negation_is_never_read_as_a_question(text, negation):
    assert not read(f"وسطی {negation} {text} 7", ParseContext()).is_sure


pieces = st.lists(
    st.sampled_from(["", "0", "1", "-1", "12", "middle", "parity", "n", "1e9", "+"]), max_size=6
)


@settings(max_examples=600)
@given(st.text(max_size=64) | pieces.map(lambda parts: "ask:abc:0:" + ".".join(parts)))
def test_any_callback_data_is_read_or_refused(data):
    if link := read_link(data):
        assert link.link("bot").endswith(data)
    if tap := read_tap(data):
        assert read_tap(tap.data()) == tap
        for kind in (QuestionDraft, GuessDraft):
            with suppress(Refusal):
                draft = kind.decode(tap.detail)
                assert kind.decode(draft.encode()) == draft


@pytest.mark.parametrize(
    "text",
    [
        "حدسم ۳ و ۵ و ۹ه",
        "کدت ۳۵۹ هست؟",
        "سه پنج نه",
        "my guess is 3, 5 and 9",
        "۳/۵/۹",
        "3.5.9",
        "3️⃣5️⃣9️⃣",
    ],
)
def test_ways_of_typing_a_guess(text):
    assert read(text, ParseContext()).moves == (GuessDraft(cards=(3, 5, 9)),)
