"""Fails on a translation that is missing, unused, or older than its Persian source."""

import re
from itertools import product
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import tgbot
from tests.kit.declared import COMMANDS, REASONS
from tgbot.features.lobbies.rules import Closing
from tgbot.features.matchmaking.rules import Pace
from tgbot.features.riddles.rules.riddle import Difficulty
from tgbot.features.settings.screens import PRESET_CLOCKS
from tgbot.games.documents.match import Match
from tgbot.games.screens.scene import ModeScreens
from tgbot.parser.meanings import Trouble
from tgbot.rules.game import Status
from tgbot.rules.group_news import GroupNews
from tgbot.rules.mascots import MASCOTS
from tgbot.rules.options import CLOCK, OPTIONS
from tgbot.rules.plans import Drop
from tgbot.rules.player import Level
from tgbot.rules.question import COMPARISONS, ONE_CARD, Relation, Subject
from tgbot.rules.rating import Unrated
from tgbot.rules.votes import VoteEnd
from tgbot.runtime.alerts import Alert
from tgbot.ui.language import LOCALES, language
from tgbot.ui.times import COMMON_ZONES, hour_of_day
from tgbot.util.languages import LANGUAGES
from tgbot.util.zones import REGIONS

FORMS = ("greater", "less", "equal", "even", "odd")
MENU = "new rules help games privacy top settings stats language forget lesson"
MENU += " daily tournament computers play ladder riddle"
SWITCHES = {option.name: option.choices for option in OPTIONS if option is not CLOCK}
FAMILIES = {
    "refusal": REASONS,
    "mascot": MASCOTS,
    "zone": COMMON_ZONES,
    "menu": MENU.split(),
    "command": [command.name for command in COMMANDS],
    "help": [command.name for command in COMMANDS if command.help],
    "end": set(Status) - {Status.RUNNING},
    "lobby.closed": Closing,
    "question": map(".".join, product(Subject, FORMS)),
    **dict.fromkeys(("level", "button.level"), Level),
    **dict.fromkeys(("subject", "button.subject"), Subject),
    "relation": set(Relation) - {Relation.PARITY},
    "ask.reference": Relation,
    "unrated": Unrated,
    "button.pace": Pace,
    "button": [
        *map("_".join, product(("nudge", "mornings", "ladder", "riddles"), ("on", "off"))),
        *COMPARISONS,
    ],
    "button.preset": PRESET_CLOCKS,
    "notepad.place": ONE_CARD,
    "plan.dropped": Drop,
    **dict.fromkeys(("plan.offer", "plan.when"), ("next", "if_yes", "if_no")),
    **dict.fromkeys(("plan.branch", "button.branch"), ("if_yes", "if_no")),
    "button.region": REGIONS,
    "difficulty": [level.name.lower() for level in Difficulty],
    "solution.card": ONE_CARD,
    "alert": Alert,
    "mode": [each.mode for each in Match.__subclasses__()],
    "trouble": Trouble,
    **dict.fromkeys(("settings.news", "button.news"), GroupNews),
    "cancel.ended": VoteEnd,
    "hour": ("after_midnight", "morning", "noon", "afternoon", "night"),
    **{
        f"{use}.{name}": values for use in ("option", "button") for name, values in SWITCHES.items()
    },
}
"""Keys that the code builds at run time."""

SOURCE = "".join(path.read_text() for path in Path(tgbot.__file__).parent.rglob("*.py"))
WRITTEN_OUT = (
    r"""(?:(?:\b(?:t|self|own_t|notify)|\))\(|\.text\(\s*t,)\s*["']([a-z_.]+)["']"""
    r'|"((?:notice|end)\.\w+)"'
)
USED = {"".join(found) for found in re.findall(WRITTEN_OUT, SOURCE)} | {
    f"{family}.{member}" for family, members in FAMILIES.items() for member in members
}
USED |= {key for screens in ModeScreens.__subclasses__() for key in screens.wording.values()}


def catalogue(code):
    with (LOCALES / code / "LC_MESSAGES" / "messages.po").open("rb") as file:
        return {m.id[0] if m.pluralizable else m.id: m for m in read_po(file) if m.id}


def forms(message):
    return message.string if message.pluralizable else (message.string,)


def placeholders(text):
    return {name for _, name, *_ in Formatter().parse(text) if name}


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_catalogue_holds_exactly_the_texts_in_use(code):
    messages = catalogue(code)
    assert messages.keys() == USED
    assert [
        key for key, message in messages.items() if message.fuzzy or not all(forms(message))
    ] == []


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "fa"])
def test_a_translation_was_made_from_the_present_persian(code):
    translated = catalogue(code)
    for key, persian in catalogue("fa").items():
        source = forms(persian)[0]
        assert " ".join(translated[key].auto_comments).split() == source.split(), key
        assert all(placeholders(form) == placeholders(source) for form in forms(translated[key])), (
            key
        )


def test_persian_is_written_as_persian():
    for key, message in catalogue("fa").items():
        assert not re.search(r"[يك0-9٠-٩?,;]|(?<!\w)ن?می [^«]|\w ها\b", forms(message)[0]), key


def test_persian_keeps_to_the_spoken_register():
    written = (
        r"کوچک|آسان|انصراف|(?<!\w)(خیر|را|است|یک|ن?می‌شود|دیگر|آن|همان|کنید)(?!\w)|\u200cا[تش]\b"
    )
    texts = {key: forms(message)[0] for key, message in catalogue("fa").items()}
    assert [key for key, text in texts.items() if re.search(written, text)] == []


@pytest.mark.parametrize(
    ("hour", "said"),
    [
        (0, "۱۲ شب"),
        (3, "۳ شب"),
        (8, "۸ صبح"),
        (12, "۱۲ ظهر"),
        (15, "۳ بعدازظهر"),
        (23, "۱۱ شب"),
    ],
)
def test_an_hour_is_named_as_it_is_said(hour, said):
    assert hour_of_day(language("fa"), hour) == said
