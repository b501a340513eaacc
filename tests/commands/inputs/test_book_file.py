"""The club's book out to TOML and in again, however the file was saved. Every figure here is made up."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commands.inputs.book_file import read_book
from commands.inputs.text_file import as_text
from exports.terminal.book_toml import book_as_toml
from keelbook import Campaign, speaking
from ledger.model.vocabulary import HOUSE_SECTIONS
from projections.book.keys import PATTERNS
from tests.keelbook.running import complaint, document, printed
from tests.support import do

TYPED = '# Наша книга\n[Founding]\nGOLD = 250\nprice."Ветеран" = 55\n\n[scenarios]\n1 = "Засада"\n'
HOSTILE = ['a"]\n[luck]\ncap = 1 #', "c:\\new", "a.price", ".", "'''", "{name}", "=1+1", "Ёж ☠", "7"]


def every_figure():
    samples = {"number": 2, "ascending": [3, 8], "flag": False, "name": HOSTILE[0], "rarity": "d3-1"}
    samples |= {"text": HOSTILE[0], "points": -1.5, "passage": "\n\n".join(HOSTILE)}
    found = {}
    for pattern in PATTERNS:
        keys = [".".join(path) for path in pattern.fixed_paths()]
        names = [f"{name}x" for name in HOSTILE] if pattern.parts[0] in HOUSE_SECTIONS else HOSTILE
        keys = keys or [pattern.key.replace("{name}", name) for name in names]
        value = samples[pattern.kind] if pattern.kind in samples else next(iter(pattern.kind))
        found |= dict.fromkeys(keys, [value] if pattern.many else value)
    return found


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_full_book_with_hostile_names_reads_back_the_same(campaign, tmp_path, language):
    campaign.record(do("remember", figures=every_figure()))
    printed(f"--lang {language} book -o book.toml", campaign.path)
    with Campaign.create(tmp_path / "next.keelbook") as second:
        printed("book --load book.toml", second.path)
        assert second.book() == campaign.book()
        assert (len(second.book().figures), second.book().blank) == (len(every_figure()), ())


def test_a_blank_is_filled_in_by_removing_its_mark(campaign):
    with speaking("ru"):
        toml = book_as_toml(campaign.book())
    assert "# Начальный опыт Умелого офицера.\n# skilled =\n" in toml
    filled = toml.replace("# skilled =", "skilled = 11").replace(
        '# "название".resale =', '"Топор".resale = 2'
    )
    assert read_book(filled) == {"xp.skilled": 11, "items.Топор.resale": 2}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_book_reads_the_same_however_notepad_saved_it(encoding, end):
    expected = {"founding.gold": 250, "founding.price.veteran": 55, "scenarios.1": "Засада"}
    assert read_book(TYPED.replace("\n", end).encode(encoding)) == expected


@given(st.text('абвЁЯéÉñüÀ¿™☠«» ="az1\n', max_size=60) | st.sampled_from(["é" * 50, "Ян"]))
def test_valid_utf8_is_never_misread(text):
    assert as_text(text.encode()) == text


@pytest.mark.parametrize(("name", "encoding"), [("Ян", "cp1251"), ("Пьер", "cp1251"), ("François", "cp1252")])
def test_a_script_is_read_in_a_windows_code_page(campaign, name, encoding):
    campaign.apply_script(f'{{"do": "remember", "figures": {{"scenarios.1": "{name}"}}}}'.encode(encoding))
    assert campaign.book().figures == {"scenarios.1": name}


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("[luck]\ncap = 1\ncap = 2\n", "Line 3: “cap = 2”"),
        ("[scenarios]\n1 = Засада\n", "Line 2: “1 = Засада”"),
        ("[xp]\nthresholds = [1,\n", "Line 2: "),
        ("[luck]\ncap = 1.5", "luck.cap: It must be a whole number"),
        ("[luck]\ncap = 2026-03-13", "luck.cap: It must be a whole number"),
        ("[luck]\ncap = 1\n[LUCK]\ncap = 2", "“luck.cap” is given twice"),
        ("[lcuk]\ncap = 1", "Did you mean “luck.cap”?"),
        ("# cap = 1", "holds no figures"),
        pytest.param("a = " + "[" * 5_000, "nested too deeply", id="lists"),
        pytest.param("a." * 5_000 + "a = 1", "nested too deeply", id="keys"),
        pytest.param("#" * (2**20 + 1), "limit of 1 MB", id="size"),
    ],
)
def test_a_bad_book_is_refused_with_its_line_or_key(campaign, toml, cause):
    assert cause in complaint("book --load -", campaign.path, stdin=toml)


def test_a_dry_run_shows_the_figures_and_stores_none(campaign):
    assert "gold before any costs = 250" in printed("book --load - --dry-run", campaign.path, stdin=TYPED)
    assert campaign.log() == []


def test_loading_the_same_book_again_changes_nothing(campaign):
    campaign.load_book(TYPED)
    before = campaign.book()
    campaign.load_book(TYPED)
    assert campaign.book() == before


def test_the_verb_records_what_the_book_then_shows(campaign):
    printed('remember --figures founding.gold=300 --figures "xp.thresholds=5, 9"', campaign.path)
    assert document("book", campaign.path)["figures"] == {"founding.gold": 300, "xp.thresholds": [5, 9]}
    assert "xp.thresholds = 5, 9" in printed("book", campaign.path)


@pytest.mark.parametrize("flags", ["--dry-run", "--load - -o x.toml", "--load - --format toml"])
def test_flags_that_do_not_go_together_are_wrong_usage(campaign, flags):
    assert "--load" in complaint(f"book {flags}", campaign.path, code=2)


def test_the_manual_lists_every_key():
    page = (Path(__file__).parents[3] / "docs/reference/commands.md").read_text("utf-8")
    table = page.split("### Keys of the book")[1].split("\n## ")[0]
    assert re.findall(r"^\| `(.*?)` \|", table, re.MULTILINE) == [pattern.key for pattern in PATTERNS]
