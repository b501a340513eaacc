from io import BytesIO

import pytest

from exports.sheet.spreadsheet import roster_template
from tests.support import do
from tests.web.test_refereeing import HOSTILE

ROSTER = f"Name,Rank,Primary list,Secondary list\n{HOSTILE},veteran,melee,pistols\n".encode()


def numbers(page, section):
    return [each["name"] for each in page.html.select(f"#{section} [inputmode=numeric]")]


def test_the_referee_fills_in_and_blanks_figures_without_putting_back_an_old_one(empty_room):
    campaign = empty_room.campaign
    campaign.record(do("remember", figures={"founding.luck": 2, "founding.price.novice": 9}))
    page = empty_room.referee().open("/book?part=founding")
    campaign.record(do("remember", figures={"founding.luck": 4}))
    (novice,) = (name for name in numbers(page, "founding") if page.fields("founding")[name] == "9")
    page.send("founding", {numbers(page, "founding")[0]: "300", novice: ""})
    assert campaign.book().figures == {"founding.gold": 300, "founding.luck": 4}


def test_a_figure_that_somebody_changed_meanwhile_is_shown_before_it_is_replaced(empty_room):
    campaign = empty_room.campaign
    page = empty_room.referee().open("/book?part=founding")
    campaign.record(do("remember", figures={"founding.gold": 250}))
    told = page.send("founding", {numbers(page, "founding")[0]: "300"})
    assert (told.status, "250" in told.text, campaign.book().figures) == (409, True, {"founding.gold": 250})
    told.send("founding")
    assert campaign.book().figures == {"founding.gold": 300}


def test_an_item_is_added_and_a_visitor_reads_it(empty_room):
    page = empty_room.referee().open("/book?part=items")
    price = numbers(page, "items")[0]
    assert page.send("items", {price: "dear"}, name="rum").status == 422
    page.send("items", {price: "5"}, name=HOSTILE)
    assert empty_room.campaign.book().figures == {f"items.{HOSTILE}.price": 5}
    assert HOSTILE in empty_room.visitor().open("/book?part=items").text


def test_a_book_file_is_previewed_and_then_recorded(empty_room):
    page = empty_room.referee().open("/book")
    assert "Line 2" in page.send("load", file=(BytesIO(b"[founding]\ngold ="), "b.toml")).text
    page = page.send("load", file=(BytesIO(b"[founding]\ngold = 300"), "b.toml"), action="preview")
    assert "gold before any costs - 300" in page.text
    assert not empty_room.campaign.log()
    page.send("load", action="save")
    assert empty_room.campaign.book().figures == {"founding.gold": 300}


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_newcomer_imports_the_template_after_its_preview(empty_room, form):
    page = empty_room.player().open("/import")
    page = page.send("import", file=(BytesIO(roster_template(form)), f"r.{form}"), action="preview")
    assert "Example officer" in page.text
    assert not empty_room.campaign.warbands()
    page.send("import", action="save")
    assert empty_room.campaign.warbands() == ["Example warband"]


def test_what_the_roster_lacks_is_typed_without_choosing_it_again(empty_room):
    page = empty_room.referee().open("/import").send("import", file=(BytesIO(ROSTER), "r.csv"))
    assert page.status == 422
    page = page.send("import", warband=HOSTILE, nation="dutch", gold="0", luck="2", action="preview")
    assert not page.html.main.find("script")
    page.send("import", action="save")
    sheet = empty_room.campaign.sheet(HOSTILE)
    assert (sheet.gold, sheet.luck, sheet.officers[0].name) == (0, 2, HOSTILE)


def test_an_import_is_refused_without_a_roster_or_the_right_to_one(room):
    link = room.keyring.add("Ann", None)
    page = room.visitor().come_in(link).open("/import")
    room.keyring.bind(link, room.id("Sea Hounds"))
    assert page.send("import").status == 422
    assert page.send("import", file=(BytesIO(b"x"), "r.pdf")).status == 422
    assert page.send("import", file=(BytesIO(roster_template("csv")), "r.csv")).status == 403
    assert room.visitor().client.post("/import").status_code == 403
    assert len(room.campaign.log()) == 43


def test_an_import_previews_its_own_sheet_and_not_that_of_a_captor(room):
    roster = (
        b"Name,Captain,Rank,Primary list,Secondary list,Status,Held by\n"
        b"Wren,yes,veteran,melee,pistols,,\n"
        b"Finch,,novice,melee,pistols,captive,Sea Hounds\n"
    )
    page = room.referee().open("/import")
    page = page.send(
        "import", file=(BytesIO(roster), "r.csv"), warband="Larks", nation="dutch", gold="0", luck="2"
    )
    assert page.status == 200
    assert "Wren" in page.text
    assert room.campaign.sheet("Sea Hounds").officers[0].name not in page.text
