"""One warband, read back from every format that bears text."""

import csv
import io
import json
import re
import sqlite3
from contextlib import closing
from html.parser import HTMLParser

import openpyxl
import pypdf
import pytest
from markdown_it import MarkdownIt

from keelbook import render, speaking
from tests.keelbook.running import printed
from tests.support import do, found, man

NAMES = ["Åsa Sjörövare", "Ёж", "д'Арк", "<b>*x*</b>&amp;", "=1+1", "#set[$y$]\\", 'a|b;"c"']
WARBAND = "Rum/Ruin: #1? <i>"


class Text(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.parts, self.tags = [], set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        if self.lasttag != "style":
            self.parts.append(data)


def from_html(html):
    page = Text(html)
    assert not page.tags & {"b", "i", "em", "script", "link", "img", "a"}
    return " ".join(page.parts)


def from_cells(rows):
    return " ".join(str(cell) for row in rows for cell in row if cell is not None)


def from_workbook(content):
    (sheet,) = openpyxl.load_workbook(io.BytesIO(content)).worksheets
    assert all(cell.data_type != "f" for row in sheet for cell in row)
    return from_cells(sheet.values)


def from_csv(content):
    text = content.decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text), delimiter=";" if text.count(";") > text.count(",") else ","))
    assert not any(cell.startswith("=") for row in rows for cell in row)
    return from_cells(rows)


READERS = {
    "text": lambda text: re.sub(r"\x1b\[\d+m", "", text),
    "md": lambda text: from_html(MarkdownIt().enable("table").render(text)),
    "html": from_html,
    "pdf": lambda pdf: " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages),
    "csv": from_csv,
    "xlsx": from_workbook,
}


@pytest.fixture
def club(campaign):
    """Every figure differs from every other, so that none can be found in another's place."""
    crew = [man(name, xp=101 + place) for place, name in enumerate(NAMES)]
    campaign.apply(
        [found(WARBAND, "dutch", *crew, gold=4321 + 420, luck=87), found("Gaolers", "french", man("Foe"))]
    )
    campaign.record(do("capture", officer="Ёж", captor="Gaolers"))
    for characteristic in ("fight", "shooting", "reaction"):
        campaign.record(do("advance", officer="д'Арк", dice={"advance": 1}, characteristic=characteristic))
    return campaign


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("form", READERS)
def test_each_format_has_the_same_figures_and_every_name_intact(club, form, language):
    with speaking(language):
        text = " ".join(READERS[form](render(club.sheet(WARBAND), form)).split())
    for expected in (WARBAND, *NAMES, club.checkpoint()):
        assert expected in text
    assert {"4321", "87"} <= set(re.findall(r"\d+", text))
    starts = [text.rindex(name) for name in NAMES]
    cards = {
        name: text[start:end] for name, start, end in zip(NAMES, starts, [*starts[1:], None], strict=True)
    }
    for place, (name, card) in enumerate(cards.items()):
        profile = ["5", "2", "2"] if name == "д'Арк" else ["4", "3", "3"]
        numbers = re.findall(r"\d+", card.removeprefix(name))
        assert sorted(numbers[:4]) == sorted([*profile, str(101 + place)])
        assert [each for each in numbers[:4] if len(each) == 1] == profile
    assert "Gaolers" in cards["Ёж"]


def test_json_and_the_database_have_them_too(club, tmp_path):
    sheet = json.loads(render(club.sheet(WARBAND), "json"))
    expected = [(name, 101 + place) for place, name in enumerate(NAMES)]
    assert (sheet["gold"], sheet["luck"], [(each["name"], each["xp"]) for each in sheet["officers"]]) == (
        4321,
        87,
        expected,
    )
    club.export(tmp_path / "club.db", "sqlite")
    with closing(sqlite3.connect(tmp_path / "club.db")) as database:
        assert database.execute("select gold, luck from warbands where name = ?", [WARBAND]).fetchall() == [
            (4321, 87)
        ]
        assert (
            database.execute("select name, xp from officers where xp > 100 order by xp").fetchall()
            == expected
        )


@pytest.mark.parametrize(
    ("name", "start"), [("s.pdf", b"%PDF"), ("s.PNG", b"\x89PNG"), ("s.xlsx", b"PK"), ("s.htm", b"<!doctype")]
)
def test_the_extension_decides_the_format(club, tmp_path, name, start):
    printed(f"sheet Gaolers --at 2 -o '{tmp_path / name}'", club.path)
    assert (tmp_path / name).read_bytes().startswith(start)
