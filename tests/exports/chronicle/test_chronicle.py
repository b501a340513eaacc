import json
import re
from html import unescape
from io import BytesIO

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt
from pypdf import PdfReader

from exports.formats import render
from keelbook.cli import cli
from ledger.text.language import speaking
from tests.support import do, found, man

FORMS = pytest.mark.parametrize("form", ["md", "html", "pdf"])
NAMES = ["Åsa Sjörövare", "Ёж", "д'Арк", "<script>x</script>", '#panic("x") $a$', "*a* | [b](c) &amp;"]


def read_back(chronicle, form):
    """What a reader sees, without spaces, since a PDF breaks its lines anywhere."""
    made = render(chronicle, form)
    if form == "pdf":
        return squeezed("".join(page.extract_text() for page in PdfReader(BytesIO(made)).pages))
    page = MarkdownIt().enable("table").render(made) if form == "md" else made
    assert not re.search(r"<script|<link|<img|href=\"[^#]|url\(", page)
    return squeezed(unescape(re.sub(r"<[^>]*>", "", page)))


def squeezed(text):
    return "".join(text.split())


@pytest.fixture
def duel(campaign):
    campaign.apply(
        [
            found("Gulls", "english", man("Marsh", note="Marsh's first"), man("Tibbs"), note="Gulls' first")
            | {"date": "2026-03-06"},
            found("Larks", "french", man("Lisle")) | {"date": "2026-03-06"},
            do("battle", name="Reef", warbands=["Gulls", "Larks"], date="2026-03-06", note="Reef's first"),
            do("loot", warband="Gulls", gold=10),
            do("battle", name="Key", warbands=["Gulls", "Larks"], out=["Marsh"], winner="Larks")
            | {"date": "2026-03-13"},
            do("injury", officer="Marsh", dice={"injury": 1}),
            do("loot", warband="Larks", gold=30),
        ]
    )
    return campaign


@pytest.mark.parametrize("at", [None, 12, 30])
def test_the_figures_are_those_of_the_sheets(tortuga, at):
    chronicle = tortuga.chronicle(at)
    assert len(chronicle.standings) == 4
    for row in chronicle.standings:
        sheet = tortuga.sheet(row.warband, at)
        luck, gold, company = (
            next(each for each in part if each.id == row.id)
            for part in (chronicle.luck, chronicle.gold, chronicle.companies)
        )
        assert row.luck == luck.by_turn[-1] == luck.by_battle[-1] == sheet.luck
        assert row.gold == gold.by_turn[-1] == gold.by_battle[-1] == sheet.gold
        assert tuple(career.officer for career in company.careers) == sheet.officers


@FORMS
def test_the_standings_and_the_story_read_back_without_bookkeeping(duel, form):
    text = read_back(duel.chronicle(), form)
    larks, gulls = duel.sheet("Larks").gold, duel.sheet("Gulls").gold
    assert "Larks2100Gulls2001" in text, "Played, won, drawn and lost."
    assert f"Larks3{larks}10Gulls3{gulls}11" in text, "Luck, gold, officers and the fallen."
    assert squeezed("Marsh (Gulls): died of wounds, Key, 13 March 2026.") in text
    assert not re.search("Owed|Dicefor|->", text)


@FORMS
@pytest.mark.parametrize("language", ["en", "ru"])
def test_names_stay_text(campaign, form, language):
    campaign.apply(found(name, "dutch", man(f"{name} I")) for name in NAMES)
    campaign.record(do("battle", name=NAMES[3], warbands=NAMES[:2]))
    with speaking(language):
        text = read_back(campaign.chronicle(), form)
    assert [name for name in NAMES if squeezed(f"{name} I") not in text] == []


@FORMS
def test_every_note_is_there_even_when_replaced(duel, form):
    subjects = {"warband": "Gulls", "officer": "Marsh", "battle": "Reef"}
    duel.apply(do("note", text=f"{name} again", **{kind: name}) for kind, name in subjects.items())
    text = read_back(duel.chronicle(), form)
    notes = ["Marsh's first", "Gulls' first", "Reef's first", "Gulls again", "Marsh again", "Reef again"]
    assert [note for note in notes if squeezed(note) not in text] == []


def test_a_cut_leaves_out_what_came_later(duel):
    then = duel.chronicle(4)
    assert [battle.name for turn in then.turns for battle in turn.battles] == ["Reef"]
    assert (then.dead, [row.wins for row in then.standings]) == ((), [0, 0])
    assert duel.digest(4).startswith("Turn 1 · 6 March 2026")


@FORMS
def test_an_empty_campaign_says_so(campaign, form):
    assert squeezed("Nothing has been played yet.") in read_back(campaign.chronicle(), form)
    assert campaign.digest() == f"Turn 1\n\nThere is no news.\n\n{campaign.checkpoint()}"


@pytest.mark.parametrize("command", ["chronicle", "digest"])
def test_json_carries_the_checkpoint(duel, command):
    result = CliRunner().invoke(cli, ["-f", str(duel.path), command, "--format", "json"])
    assert json.loads(result.stdout)["checkpoint"] == duel.checkpoint()


def test_a_verdict_and_a_ruling_show_only_once_given(duel):
    duel.record(do("dispute", entry=7, claim="Too much loot"))
    duel.record(do("settle", dispute=8, verdict="It stands"))
    duel.record(do("ruling", id="spending-luck", reading="single", reason="We agreed"))
    before, now = duel.chronicle(8), duel.chronicle()
    assert ([each.verdict for each in before.disputes], before.rulings) == ([None], ())
    assert all(squeezed(text) in read_back(now, "md") for text in ("Too much loot", "It stands", "We agreed"))
    assert all(
        text in duel.digest() for text in ("Disputed: Too much loot.", "The verdict: It stands.", "Ruling on")
    )


def test_a_man_imported_dead_is_given_no_cause_or_day_of_death(campaign):
    officers = [man("Piet", captain=True), man("Dirk", status="dead")]
    campaign.record(do("opening", warband="Salts", nation="dutch", gold=1, luck=1, officers=officers))
    assert "- Dirk (Salts): died before the warband joined the campaign.\n" in render(
        campaign.chronicle(), "md"
    )
