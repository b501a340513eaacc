"""The PDF sheet, the picture and the pack, read back from their bytes."""

import io
import shlex
import struct

import pytest
from pypdf import PdfReader

from keelbook import render
from tests.keelbook.running import complaint, printed
from tests.support import do, found, man

papers = pytest.mark.parametrize("paper", ["a4", "letter"])
HOSTILE = [
    "#set text(red)",
    '*b* $x$ <l> @r \\ "',
    "Griffith O'Duffy -- // ~",
    "Éloïse Чёрная",
    "Saint-Germain-des-Prés-Wolff",
]


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def crew(campaign, men, warband="Larks", paper="a4"):
    campaign.record(found(warband, "french", *men, gold=5000))
    return pages(render(campaign.sheet(warband), "pdf", paper=paper))


def wordy_men():
    story = "He has sailed far, and tells of it at length. "
    return [man(f"Officer {n:02}", note=f"{story * (4 + n % 5 * 3)}End {n:02}.") for n in range(15)]


def pack_pages(campaign, options, language="en"):
    out = campaign.path.with_name("pack.pdf")
    printed(f"--lang {language} pack {options} -o {shlex.quote(str(out))}", campaign.path)
    return pages(out.read_bytes())


@papers
def test_none_of_15_wordy_officers_is_split_and_every_page_has_the_checkpoint(campaign, paper):
    leaves = crew(campaign, wordy_men(), paper=paper)
    assert len(leaves) > 2
    for n in range(15):
        (page,) = (page for page in leaves if f"End {n:02}." in page)
        assert f"Officer {n:02} Veteran" in page or f"Officer {n:02} Captain" in page
    for page in leaves:
        assert page.count("Went out") == page.count("End ")
        assert campaign.checkpoint() in page
        assert campaign.sheet("Larks").when in page


def test_a_note_taller_than_a_page_runs_on_and_loses_nothing(campaign):
    words = [f"w{n:04}" for n in range(1666)]
    leaves = crew(campaign, [man("Hale", note=" ".join(words))])
    assert len(leaves) > 1
    assert [word for word in " ".join(leaves).split() if word in set(words)] == words


def test_a_name_of_200_letters_wraps(campaign):
    page = crew(campaign, [man("Ж" * 200)], "Щ" * 200)[0]
    assert "Ж" * 200 in page.replace(" ", "")
    assert "Щ" * 200 in page.replace(" ", "")
    assert "Ж" * 100 not in page


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_stays_text(campaign, name):
    (page,) = crew(campaign, [man(name, note=name)], name)
    assert page.count(name) == 5  # Title, captain, officer, note and footer.


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_every_page_has_the_size_of_the_paper(tortuga, paper, size):
    for view in (tortuga.sheet("Sea Hounds"), tortuga.pack()):
        boxes = [page.mediabox for page in PdfReader(io.BytesIO(render(view, "pdf", paper=paper))).pages]
        assert {(round(box.width), round(box.height)) for box in boxes} == {size}


def test_an_active_ability_has_its_reminder_and_one_for_once_a_game_its_box(campaign):
    (page,) = crew(campaign, [man("Hale", ability="inspiration"), man("Quill", ability="surgeon")])
    assert "on 5+ the injury result is 1 higher" in page
    assert page.count("Ability used") == 1


def test_a_captives_line_names_his_captor(tortuga):
    assert "captive of Чёрная лилия" in pages(render(tortuga.sheet("Sea Hounds", 8), "pdf"))[0]


def test_the_picture_is_as_wide_as_a_phone_and_grows_downwards(campaign):
    campaign.apply([found("Few", "dutch", man("Bram")), found("Many", "french", *wordy_men(), gold=5000)])
    few, many = (struct.unpack(">II", render(campaign.sheet(name), "png")[16:24]) for name in ("Few", "Many"))
    assert few[0] == many[0] == 1080
    assert many[1] > 5 * few[1]


@papers
@pytest.mark.parametrize(
    ("language", "slip", "reference"),
    [("en", "Post-battle slip", "Rules at the table"), ("ru", "Бланк итогов боя", "Правила за столом")],
)
def test_the_slip_and_the_reference_take_one_page_each(campaign, paper, language, slip, reference):
    first, second = pack_pages(campaign, f"--paper {paper}", language)
    assert first.startswith(slip)
    assert second.startswith(reference)
    assert all(f"R{n} " in second for n in range(1, 27))


def test_each_sheet_of_a_pack_begins_a_page(tortuga):
    leaves = pack_pages(tortuga, "")
    assert all(any(page.startswith(name) for page in leaves) for name in tortuga.warbands())


def test_a_pack_holds_those_named_or_those_who_play_at_the_point(campaign):
    campaign.apply([found("A", "dutch", man("Bram")), found("B", "french", man("Luc"))])
    campaign.record(do("retire", warband="A"))
    for asked, held in ((((), None), ["B"]), (((), 1), ["A"]), ((("B", "a", "A"), None), ["B", "A"])):
        assert [sheet.warband for sheet in campaign.pack(*asked).sheets] == held


def test_the_pack_follows_the_clubs_rulings(campaign):
    slip, reference = pack_pages(campaign, "")
    assert slip.index("Surgeon's die") < slip.index("Dodger's die")
    assert "Anew in every melee." not in reference
    campaign.record(do("ruling", id="injury-order", reading="dodger-first", reason="Agreed"))
    campaign.record(do("ruling", id="rapier-luck", reading="per-melee", reason="Agreed"))
    slip, reference = pack_pages(campaign, "")
    assert slip.index("Dodger's die") < slip.index("Surgeon's die")
    assert "Anew in every melee." in reference


def test_an_unknown_warband_leaves_no_pack(tortuga, tmp_path):
    assert "Nobody" in complaint(f"pack Nobody -o {shlex.quote(str(tmp_path / 'pack.pdf'))}", tortuga.path)


def test_a_note_of_thousands_of_lines_is_run_together(campaign):
    assert len(crew(campaign, [man("Hale", note="a\n" * 1000)])) == 1


def test_those_who_are_gone_come_last_with_nothing_to_tick(campaign):
    campaign.apply([found("Larks", "french", man("Hale"), man("Luc")), do("dismiss", officer="Luc")])
    (page,) = pages(render(campaign.sheet("Larks"), "pdf"))
    assert "Struck off the roll Luc · dismissed · Veteran, 4/3+/3+, XP 19" in page
    assert page.count("Went out") == 1


@papers
def test_the_pack_has_the_house_rules_and_a_place_for_their_die(campaign, paper):
    assert "further die" not in pack_pages(campaign, "")[0]
    figures = {"items.rapier.price": 8, "injury.1.outcome": "table", "injury.1.table.2.outcome": "capture"}
    figures |= {"items.superior rapier.price": 30, "items.superior rapier.rarity": "6+"}
    campaign.record(do("remember", figures=figures))
    assert len(pack_pages(campaign, f"--paper {paper}", "ru")) == 3
    slip, reference, house = pack_pages(campaign, f"--paper {paper}")
    assert "further die" in slip
    assert "A rapier costs 8, not 6. House rule." in reference
    assert house.startswith("House rules")
    assert "Result 1, further die 2: capture." in house
