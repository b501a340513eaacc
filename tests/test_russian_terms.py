"""The Russian texts keep to docs/developers/glossary.md, and former names of terms are still read."""

import re

import pytest

from keelbook import speaking
from ledger.model.vocabulary import Status
from projections.warband.roster_columns import WarbandHeading
from tests.support import do
from tools import translations

DOCS = translations.ROOT / "docs"


def rejected_words():
    """The last column of the glossary's tables of terms, as one pattern."""
    rows = [
        line.split("|")[1:-1] for line in (DOCS / "developers/glossary.md").read_text("utf-8").splitlines()
    ]
    cells = [row[3] for row in rows if len(row) == 4 and re.search("[а-я]", row[3])]
    words = [word.strip().replace("\\*", r"\w*") for cell in cells for word in cell.split(",")]
    return re.compile(rf"\b(?:{'|'.join(words)})\b", re.IGNORECASE)


def messages():
    for message in translations.merged():
        if message.id:
            yield from message.string if message.pluralizable else [message.string]


def test_a_rejected_word_is_found_in_any_form_but_not_inside_another():
    text = "Метка, по решению клуба, при толкованиях; заметка, пометка, решить"
    assert rejected_words().findall(text) == ["Метка", "решению", "толкованиях"]


def test_no_message_or_guide_uses_a_rejected_word():
    guides = [line for page in DOCS.glob("*/ru/*.md") for line in page.read_text("utf-8").splitlines()]
    rejected = rejected_words()
    assert [text for text in [*messages(), *guides] if rejected.search(text)] == []


def test_no_verb_or_participle_takes_a_name_for_a_mans():
    masculine = re.compile(r"\{name\},? (?:уже |не )?(?:\w+[аеиыя]л(?:ся)?|\w+[аеё]н|погиб|взят|нанят)\b")
    assert masculine.search("{name} уволен.")
    assert [text for text in messages() if masculine.match(text)] == []


@pytest.mark.parametrize(
    ("name", "term"),
    [
        ("Контрольная метка", WarbandHeading.CHECKPOINT),
        ("Контрольная точка", WarbandHeading.CHECKPOINT),
        ("погиб", Status.DEAD),
        ("нет в живых", Status.DEAD),
        ("Уволен", Status.DISMISSED),
        ("ранен", Status.WOUNDED),
    ],
)
def test_a_term_is_read_by_its_former_and_present_names(name, term):
    assert type(term).read(name) is term


def test_the_hold_is_a_place_and_never_an_owner(tortuga):
    item = {"warband": "Sea Hounds", "item": "Компас"}
    moves = [
        do("find", **item),
        do("give", **item, to="Pike"),
        do("give", **item),
        do("sell", **item, price=1),
    ]
    with speaking("ru"):
        told = [line for move in moves for line in tortuga.record(move).lines if "предмет" in line.lower()]
    assert told == [
        "Отряд «Sea Hounds» кладёт в трюм предмет «Компас».",
        "Pike берёт предмет «Компас» из трюма отряда «Sea Hounds».",
        "Предмет «Компас» попадает в трюм отряда «Sea Hounds»; прежний владелец — Pike.",
        "Отряд «Sea Hounds» продаёт из трюма предмет «Компас».",
    ]
