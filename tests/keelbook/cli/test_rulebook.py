"""`keelbook rules`, and the manual's pages that it writes."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from keelbook.cli import cli
from ledger.model.vocabulary import Ability
from ledger.text.language import LANGUAGES, catalogue
from projections.rulebook.abilities import REMINDERS
from tests.support import do

DOCS = Path(__file__).resolve().parents[3] / "docs/reference"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rules(*words, language="en"):
    return CliRunner().invoke(cli, ["--lang", language, "rules", *words], catch_exceptions=False)


def parts(*words, language="en"):
    return json.loads(rules(*words, "--format", "json", language=language).output)


def ids(*words, language="en"):
    return [line["id"] for part in parts(*words, language=language).values() for line in part]


def test_without_a_campaign_every_rule_is_stated_with_the_default_readings():
    book = parts()
    assert [rule["id"] for rule in book["rules"]] == [f"R{n}" for n in range(1, 45)]
    assert (len(book["abilities"]), len(book["rulings"])) == (18, 17)
    assert all(ruling["reading"] == ruling["default"] for ruling in book["rulings"])
    assert ids(language="ru") == ids()


def test_a_ruling_shows_as_in_force_with_its_entry(tortuga):
    tortuga.apply([do("ruling", id="luck-floor", reading="debt", reason="agreed")])
    [ruling] = parts("luck-floor")["rulings"]
    assert (ruling["reading"], ruling["default"], ruling["entry"]) == ("debt", "zero", 44)
    assert "debt (in force by entry #44)" in rules("luck-floor").output


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("topic", "found"),
    [
        ("r3", ["R3"]),
        ("Судовой врач", ["surgeon"]),
        ("naval officer", ["naval-officer"]),
        ("A13", ["heir", "A13a", "A13b"]),
        ("sweeping", ["R8"]),
    ],
)
def test_a_topic_narrows_the_rules(topic, found, language):
    assert ids(topic, language=language) == found


def test_an_unknown_topic_is_refused_with_a_suggestion():
    result = rules("surgeom")
    assert result.exit_code == 1
    assert "Did you mean" in result.output


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_ability_has_a_reminder_that_fits_a_line(language):
    assert max(len(catalogue(language).gettext(REMINDERS[ability])) for ability in Ability) <= 110


@pytest.mark.parametrize(("language", "page"), [("en", "rules.md"), ("ru", "ru/rules.md")])
def test_the_manual_is_current(language, page):
    expected = rules("--format", "md", language=language).output
    assert (DOCS / page).read_text("utf-8") == expected, f"keelbook --lang {language} rules --format md"
